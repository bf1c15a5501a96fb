import { FENCE_LIMITS } from "#contract/api/limit-schemas.ts";
import type { Fence } from "#contract/limits/safety-limits.ts";

/** How far a side may stray from its arc, as long as a fence may have the corners for that. */
const STRAY_M = 0.015;
/** Corners are rounded to whole centimetres. */
const ROUNDING_M = 0.008;
const FEWEST_CORNERS = 24;

/** North and east of the centre. A keep-out's polygon holds its circle, and a keep-in's lies within it. */
export function circleCornersM(radiusM: number, kind: Fence["kind"]): Array<[northM: number, eastM: number]> {
  const needed = Math.ceil(Math.PI / Math.acos(radiusM / (radiusM + STRAY_M)));
  const count = Math.min(Math.max(needed, FEWEST_CORNERS), FENCE_LIMITS.points);
  const reachM =
    kind === "keepOut" ? (radiusM + ROUNDING_M) / Math.cos(Math.PI / count) : Math.max(radiusM - ROUNDING_M, 0);
  return Array.from({ length: count }, (_, corner) => {
    const bearingRad = (2 * Math.PI * corner) / count;
    return [reachM * Math.cos(bearingRad), reachM * Math.sin(bearingRad)];
  });
}
