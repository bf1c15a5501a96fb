// Small shows, and their check.
import { checkResult } from "#contract/api/check-schemas.ts";
import { DEFAULT_LIMITS } from "#contract/limits/safety-limits.ts";
import { checkCurves } from "#engines/safety/curves/check-curves.ts";
import { keysFrom } from "./curves.ts";

const flightCheck = checkResult.omit({ show: true, comparison: true });

/** Every result must fit the API's schema, which admits no NaN or infinity. */
export function check(show, limits = {}, options = {}) {
  return flightCheck.parse(checkCurves(show, { limits: { ...DEFAULT_LIMITS, ...limits }, ...options }));
}

/** Each axis is a number, or rows for `keysFrom`. */
export function drone(droneId, ...axes) {
  const keys = axes.map((axis) => (Array.isArray(axis) ? keysFrom(...axis) : keysFrom([0, axis])));
  return { droneId, curves: { x: keys[0], y: keys[1], z: keys[2] } };
}

export const line = (from, to, durationS = 10) => [
  [0, from, "linear"],
  [durationS, to],
];
export const sampled = (rateHz, durationS, at) =>
  Array.from({ length: rateHz * durationS + 1 }, (_, key) => [key / rateHz, at(key / rateHz), "linear"]);
export const box = (kind, south, north, west, east) => ({
  ...{ name: kind, kind, floorM: null, ceilingM: null },
  pointsCm: [
    { x: south, y: west },
    { x: north, y: west },
    { x: north, y: east },
    { x: south, y: east },
  ],
});
