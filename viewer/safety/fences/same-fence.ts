import type { Fence } from "../../../client/index.ts";
import { isSame } from "../is-same.ts";

/** A fence that is tied to the Earth is the same wherever the anchor has put it on stage. */
export function isSameFence(a: Fence, b: Fence | undefined): boolean {
  return a.pointsGeo ? isSame({ ...a, pointsCm: b?.pointsCm }, b) : isSame(a, b);
}
