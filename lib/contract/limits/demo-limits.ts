/** A demo that is stored as a show has at most this many drones. A larger one flies beyond real drones' limits. */
export const DEMO_LIMITS = { storedDrones: 2000 };
