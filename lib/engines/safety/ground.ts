import type { Limits } from "#contract/limits/safety-limits.ts";
import type { HeightField } from "#model/terrain/height-field.ts";

/** However near the ground, a pair in which either drone moves is too close under this, or under a lower limit. */
const LEAST_GAP_CM = 50;
/** Unless a limit is set, the floor is this far under the ground, or under the lowest take-off point. */
const FLOOR_DEPTH_M = 1;
/** A drone that is nearer to the ground than this may be standing on it. */
export const STANDING_CM = 50;

/** The terrain, whose edge's height holds beyond it. Without one, the stage's level. */
export class Ground {
  readonly terrain: HeightField | undefined;

  constructor(terrain?: HeightField) {
    this.terrain = terrain;
  }

  heightCm(xCm: number, yCm: number): number {
    return this.terrain?.heightCm(xCm, yCm) ?? 0;
  }
}

/** The least height above the ground, given how high above it the lowest take-off point is. */
export function floorM({ minAltitudeM }: Limits, lowestTakeOffCm: number): number {
  return minAltitudeM ?? Math.min(Math.round(lowestTakeOffCm), 0) / 100 - FLOOR_DEPTH_M;
}

/** What a moving pair must keep while the ground rule exempts it from the distance limit. */
export function leastGapCm({ minDistanceM }: Limits): number {
  return Math.min(LEAST_GAP_CM, minDistanceM * 100);
}
