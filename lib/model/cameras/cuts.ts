import type { Cut } from "#contract/api/camera-schemas.ts";
import { countUpTo } from "#core/time/count-up-to.ts";

/** What a cut track shows at one time. */
export interface Mix {
  cut: Cut;
  /** During a blend: the cut that is being left, and how far the camera has come from it, from 0 to 1. */
  blend?: { from: Cut; share: number };
  /** 1 is black. */
  fade: number;
}

/** A transition is over by the next cut. `cuts` are by time. */
export function transitionS(cuts: readonly Cut[], index: number): number {
  const { transition, durationS, timeS } = cuts[index];
  return transition === "cut" ? 0 : Math.min(durationS, (cuts.at(index + 1)?.timeS ?? Infinity) - timeS);
}

/** The first cut's camera also has the time before it. Undefined if there is no cut. */
export function mixAt(cuts: readonly Cut[], timeS: number): Mix | undefined {
  if (cuts.length === 0) return undefined;
  const index = Math.max(0, countUpTo(cuts, timeS, (cut) => cut.timeS) - 1);
  const [cut, from] = [cuts[index], cuts[Math.max(0, index - 1)]];
  const share = (timeS - cut.timeS) / transitionS(cuts, index);
  if (!(share >= 0 && share < 1)) return { cut, fade: 0 };
  if (cut.transition === "blend") return { cut, blend: { from, share: share * share * (3 - 2 * share) }, fade: 0 };
  if (cut.timeS === 0) return { cut, fade: 1 - share };
  return { cut: share < 0.5 ? from : cut, fade: 1 - Math.abs(2 * share - 1) };
}
