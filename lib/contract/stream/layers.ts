/**
 * What a station may ask for besides the swarm. Both add the plan and the comparison; `ghosts` carries the plan only
 * while the swarm is compared with it, and so costs nothing while a show drives.
 */
export const LAYERS = ["plan", "ghosts"] as const;
export type Layer = (typeof LAYERS)[number];
