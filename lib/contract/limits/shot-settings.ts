// What a rule table may set for each of the director's shots.

export interface SpeedPoint {
  speedMps: number;
  scale: number;
}

export const SHOT_RANGES = {
  distanceM: { min: 0, max: 1000 },
  heightM: { min: -100, max: 1000 },
  overheadM: { min: 1, max: 1000 },
  lookAheadS: { min: 0, max: 10 },
  blendS: { min: 0, max: 30 },
  speedMps: { min: 0, max: 1000 },
  scale: { min: 0.1, max: 100 },
};

const curve = (...points: [number, number][]): SpeedPoint[] => points.map(([speedMps, scale]) => ({ speedMps, scale }));
const PLAIN = { speedCurve: curve([0, 1]), lookAheadS: 0 };
const PULL_BACK = curve(
  [0, 1],
  [3, 1.04],
  [6, 1.15],
  [12, 1.46],
  [18, 1.75],
  [24, 1.96],
  [36, 2.2],
  [60, 2.38],
  [120, 2.47],
);

/** A shot has only the settings that it has here. `speedCurve` scales its distance, or the overhead's height. */
export const DEFAULT_SHOT_SETTINGS = {
  cockpit: { distanceM: 0, ...PLAIN, blendS: 1.1 },
  follow: { distanceM: 5, heightM: 2, ...PLAIN, speedCurve: PULL_BACK, blendS: 1.4 },
  overhead: { heightM: 22, speedCurve: curve([0, 1], [110, 7]), lookAheadS: 0.8, blendS: 1.9 },
  targetLock: { distanceM: 6, heightM: 0, ...PLAIN, blendS: 1.9 },
  wing: { distanceM: 1.8, heightM: 0, ...PLAIN, blendS: 0.8 },
  audience: { distanceM: 25, heightM: 0, ...PLAIN, blendS: 2.8 },
  orbit: { distanceM: 6, heightM: 0, ...PLAIN, blendS: 2.8 },
};
export type ShotSettings = typeof DEFAULT_SHOT_SETTINGS;
