// The bounds of a show, and what its sections are made of.

export const SHOW_LIMITS = { durationS: 86_400, nameLength: 200, cues: 10_000 } as const;

/** The factors by which one edit may scale keys. A negative one mirrors values. */
export const KEY_SCALES = { time: { least: 0.001, most: 1000 }, value: { least: -1000, most: 1000 } } as const;

/** A section's ten curves, in the order in which a pack holds them. */
export const CURVES = ["x", "y", "z", "roll", "pitch", "yaw", "r", "g", "b", "brightness"] as const;

export type CurveName = (typeof CURVES)[number];

/** What shapes the segment that leaves a key. A pack holds the index. */
export const INTERPOLATIONS = ["linear", "smooth", "step"] as const;

export type Interpolation = (typeof INTERPOLATIONS)[number];
