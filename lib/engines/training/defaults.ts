import type { GeoPoint } from "#core/geo/stage-projection.ts";

export const PROFILES = ["standard", "compact"] as const;
export type Profile = (typeof PROFILES)[number];

/** For a show that has no place of its own: a field in Zurich, where flight simulators commonly start. */
export const DEFAULT_ORIGIN: GeoPoint = { latitude: 47.3977, longitude: 8.5456, altitudeM: 488 };

/** The show clock has 16 bits. */
export const LONGEST_COUNTDOWN_S = 9 * 3600;
