import type { PackBuilder } from "#model/curves/pack-builder.ts";
import { FIRST_LED, isAngle, LINEAR } from "#model/curves/segment.ts";

/** The largest error at a sample. For an LED it is under 0.5, so that the value rounds to the sample's. */
const TOLERANCE = { positionCm: 0.1, angleDeg: 0.01, led: 0.4 } as const;
/** Angles are interpolated along the shorter arc, so a longer turn is split. */
const LONGEST_TURN_DEG = 170;

/** Joins samples, at strictly ascending times, by straight lines. Samples that lie on a line get no key. */
export function addThinnedCurve(
  keys: Pick<PackBuilder, "addKey">,
  curve: number,
  timesS: ArrayLike<number>,
  values: ArrayLike<number>,
): void {
  const turns = isAngle(curve);
  const tolerance = turns ? TOLERANCE.angleDeg : curve >= FIRST_LED ? TOLERANCE.led : TOLERANCE.positionCm;
  keys.addKey(curve, timesS[0], values[0], LINEAR);
  for (let from = 0; from < timesS.length - 1; ) {
    const to = endOfLine(timesS, values, from, tolerance);
    const rise = values[to] - values[from];
    const parts = turns ? Math.ceil(Math.abs(rise) / LONGEST_TURN_DEG) : 1;
    for (let part = 1; part < parts; part++) {
      const share = part / parts;
      keys.addKey(curve, timesS[from] + share * (timesS[to] - timesS[from]), values[from] + share * rise, LINEAR);
    }
    keys.addKey(curve, timesS[to], values[to], LINEAR);
    from = to;
  }
}

/** Sleeve fitting: each skipped sample narrows the range of slopes that a line from `from` may have. */
function endOfLine(timesS: ArrayLike<number>, values: ArrayLike<number>, from: number, tolerance: number): number {
  let least = Number.NEGATIVE_INFINITY;
  let most = Number.POSITIVE_INFINITY;
  for (let next = from + 1; next < timesS.length; next++) {
    const perS = 1 / (timesS[next] - timesS[from]);
    const slope = (values[next] - values[from]) * perS;
    if (slope < least || slope > most) return next - 1;
    least = Math.max(least, slope - tolerance * perS);
    most = Math.min(most, slope + tolerance * perS);
  }
  return timesS.length - 1;
}
