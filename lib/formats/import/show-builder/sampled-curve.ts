import type { PackBuilder } from "#model/curves/pack-builder.ts";
import { LINEAR, STEP } from "#model/curves/segment.ts";

/**
 * Adds `count` samples as one curve, linear or stepped, without the keys inside a run of equal values: it plays exactly
 * the same. The last sample always stays, since it tells how long the show is.
 */
export function addSamples(
  keys: Pick<PackBuilder, "addKey">,
  curve: number,
  count: number,
  timeSAt: (sample: number) => number,
  valueAt: (sample: number) => number,
  interpolation = LINEAR,
): void {
  let before = Number.NaN;
  let value = count > 0 ? valueAt(0) : Number.NaN;
  for (let i = 0; i < count; i++) {
    const isLast = i === count - 1;
    const after = isLast ? Number.NaN : valueAt(i + 1);
    const addsNothing = value === before && (value === after || (interpolation === STEP && !isLast));
    if (!addsNothing) keys.addKey(curve, timeSAt(i), value, interpolation);
    before = value;
    value = after;
  }
}
