/**
 * Up to this fleet the show keeps to outdoor limits: 3 m apart, 10 m/s level, 2 m/s up and down, 4 m/s² and 150 m high.
 * A larger one flies a larger show in about the same time, so higher and faster than real drones may.
 */
export const LARGEST_FLYABLE_FLEET = 2000;

export const LEVEL_SPEED_M_PER_S = 9.5;
export const CLIMB_SPEED_M_PER_S = 1.95;

/** The gap that is kept: 3 m, and a little for rounding. */
export const SEPARATION_M = 3.02;

/** Just over √2 separations: drones this far apart at both ends of a straight move can stay separated throughout. */
export const SPACING_M = 4.3;
