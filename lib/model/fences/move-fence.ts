import type { Fence } from "#contract/limits/safety-limits.ts";
import { CM_PER_M, RADIANS_PER_DEGREE } from "#core/geo/units.ts";
import type { Motion } from "../shows/placement.ts";

/** Rotates and shifts a fence. It loses `pointsGeo`, which no longer applies. */
export function moveFence({ pointsGeo: _left, ...fence }: Fence, { turnDeg, shiftCm }: Motion): Fence {
  const [cos, sin] = [Math.cos(turnDeg * RADIANS_PER_DEGREE), Math.sin(turnDeg * RADIANS_PER_DEGREE)];
  const raised = (heightM: number | null) => (heightM === null ? null : tidy(heightM + shiftCm[2] / CM_PER_M));
  return {
    ...fence,
    pointsCm: fence.pointsCm.map(({ x, y }) => ({
      x: tidy(x * cos - y * sin + shiftCm[0]),
      y: tidy(x * sin + y * cos + shiftCm[1]),
    })),
    floorM: raised(fence.floorM),
    ceilingM: raised(fence.ceilingM),
  };
}

/** Rounds off floating-point noise, and −0, which JSON cannot hold. */
function tidy(value: number): number {
  return Math.round(value * 1e4) / 1e4 + 0;
}
