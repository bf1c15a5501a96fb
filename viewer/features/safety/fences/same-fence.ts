import type { Fence } from "#client/index.ts";
import { withHeightsAbove } from "#model/fences/sea-heights.ts";
import { isSame } from "../is-same.ts";

/** Georeferenced fences are compared by their coordinates on Earth, so moving the anchor changes nothing. */
export function isSameFence(a: Fence, b: Fence | undefined): boolean {
  if (!a.pointsGeo || !b) return isSame(a, b);
  return isSame(withHeightsAbove({ ...a, pointsCm: b.pointsCm }, 0), withHeightsAbove(b, 0));
}
