// What a simulation runs in.

export const AIRFRAME_NAMES = ["outdoor", "light", "heavy", "indoor"] as const;
export type AirframeName = (typeof AIRFRAME_NAMES)[number];

export const FAILURES = ["motor-cut", "land", "fly-away"] as const;
export type Failure = (typeof FAILURES)[number];

export interface Conditions {
  airframe: AirframeName;
  /** The steady wind at 10 m above the ground. */
  windMps: number;
  /** Where it comes from, clockwise from north. */
  windFromDeg: number;
  /** The most that gusts add to it. */
  gustMps: number;
  /** One standard deviation, horizontally. */
  gpsNoiseM: number;
  seed: number;
}

/** The least and the most of each number. */
export const CONDITION_RANGES = {
  windMps: [0, 60],
  windFromDeg: [-360, 360],
  gustMps: [0, 40],
  gpsNoiseM: [0, 20],
  seed: [0, 2 ** 32 - 1],
} as const;

export const STILL_AIR: Conditions = {
  airframe: "outdoor",
  windMps: 0,
  windFromDeg: 270,
  gustMps: 0,
  gpsNoiseM: 0,
  seed: 1,
};
export const DEFAULT_STEP_S = 0.01;
