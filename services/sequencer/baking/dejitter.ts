import { LONGEST_UPDATE_S } from "#engines/safety/frames/frame.ts";
import { cmApart, type Path } from "./path.ts";

/** Sample times are rounded to milliseconds, which makes even intervals differ by up to this. */
const ROUNDING_S = 0.0021;
/** The largest delay that counts as jitter, as in the recording's check. */
const MOST_JITTER_S = 0.3;
/** The half-width of the window in which jitter is estimated: this time or this many samples, whichever is longer. */
const AROUND = { s: 0.5, samples: 3 };
/** Correlated delays hide part of the timing error, so the estimate is multiplied by this. */
const JITTER_MARGIN = 3;
/** Sets the width of the smoothing, so that jitter leaves about 2% in the speed. */
const WIDTH_GAIN = 10;

/**
 * Removes timing jitter. Sample times are mostly arrival times, so positions are right but the speed fluctuates. Each
 * sample is moved along the path to where smooth motion puts it, by no more than the local jitter explains. A path with
 * even sample times is returned unchanged.
 */
export function withoutJitter(path: Path): Path {
  const { timesS, positionsCm } = path;
  const count = timesS.length;
  const arcLengthsCm = new Float64Array(count);
  for (let at = 1; at < count; at++)
    arcLengthsCm[at] = arcLengthsCm[at - 1] + cmApart(positionsCm, at, positionsCm, at - 1);
  const { jittersS, speedsCmps, intervalsS } = surroundingsOf(timesS, arcLengthsCm);
  if (!jittersS.some((jitterS) => jitterS > 0)) return path;

  const shiftsCm = smoothingShifts(timesS, arcLengthsCm, jittersS, intervalsS);
  const movedCm = positionsCm.slice();
  let arcCm = 0;
  for (let at = 0, from = 0; at < count; at++) {
    const mostCm = jittersS[at] * speedsCmps[at];
    arcCm = Math.max(arcCm, arcLengthsCm[at] + Math.min(Math.max(shiftsCm[at], -mostCm), mostCm));
    while (from < count - 2 && arcLengthsCm[from + 1] < arcCm) from++;
    const legCm = arcLengthsCm[from + 1] - arcLengthsCm[from];
    const share = legCm > 0 ? Math.min((arcCm - arcLengthsCm[from]) / legCm, 1) : 0;
    for (let axis = from * 3, to = at * 3; axis < from * 3 + 3; axis++, to++) {
      movedCm[to] = positionsCm[axis] + (positionsCm[axis + 3] - positionsCm[axis]) * share;
    }
  }
  return { timesS, positionsCm: movedCm };
}

/** Local estimates at each sample: jitter, speed and mean sample interval. */
function surroundingsOf(
  timesS: Float64Array,
  arcLengthsCm: Float64Array,
): Record<"jittersS" | "speedsCmps" | "intervalsS", Float64Array> {
  const count = timesS.length;
  const [ownS, jittersS, speedsCmps, intervalsS] = Array.from({ length: 4 }, () => new Float64Array(count));
  for (let at = 1; at < count - 1; at++) {
    const [beforeS, afterS] = [timesS[at] - timesS[at - 1], timesS[at + 1] - timesS[at]];
    const unevenS = Math.abs(afterS - beforeS);
    const bothCm = arcLengthsCm[at + 1] - arcLengthsCm[at - 1];
    if (unevenS <= ROUNDING_S || bothCm === 0 || Math.max(beforeS, afterS) > 2 * LONGEST_UPDATE_S) continue;
    // A delayed sample has uneven intervals and lags along the path. A dropped one only makes intervals uneven.
    const lagS = Math.abs(beforeS - ((beforeS + afterS) * (arcLengthsCm[at] - arcLengthsCm[at - 1])) / bothCm);
    ownS[at] = Math.min(unevenS, lagS * JITTER_MARGIN, MOST_JITTER_S);
  }
  for (let at = 0, early = 0, late = 0; at < count && count > 2; at++) {
    while (early < at - AROUND.samples && timesS[early + 1] <= timesS[at] - AROUND.s) early++;
    while (late < count - 1 && (late < at + AROUND.samples || timesS[late] < timesS[at] + AROUND.s)) late++;
    for (let other = early; other <= late; other++) if (ownS[other] > jittersS[at]) jittersS[at] = ownS[other];
    // Use the slower side, so that a position jump does not inflate its neighbours' speed.
    const beforeCmps = early < at ? (arcLengthsCm[at] - arcLengthsCm[early]) / (timesS[at] - timesS[early]) : Infinity;
    const afterCmps = late > at ? (arcLengthsCm[late] - arcLengthsCm[at]) / (timesS[late] - timesS[at]) : Infinity;
    speedsCmps[at] = Math.min(beforeCmps, afterCmps);
    intervalsS[at] = Math.min((timesS[late] - timesS[early]) / (late - early), LONGEST_UPDATE_S);
  }
  return { jittersS, speedsCmps, intervalsS };
}

/** The residuals of a smoothing spline of arc length over time. It is stiffer where there is more jitter. */
function smoothingShifts(
  timesS: Float64Array,
  arcLengthsCm: Float64Array,
  jittersS: Float64Array,
  intervalsS: Float64Array,
): Float64Array {
  const count = timesS.length;
  // A symmetric pentadiagonal system, stored as the main diagonal and the two above it.
  const main = intervalsS.slice();
  const [near, far, shiftsCm] = Array.from({ length: 3 }, () => new Float64Array(count));
  for (let at = 1; at < count - 1; at++) {
    const [a, c] = [1 / (timesS[at] - timesS[at - 1]), 1 / (timesS[at + 1] - timesS[at])];
    const b = -a - c;
    const widthS = Math.cbrt((WIDTH_GAIN * jittersS[at]) ** 2 * intervalsS[at]) / 2;
    const weight = (2 * widthS ** 4) / (timesS[at + 1] - timesS[at - 1]);
    const pull =
      weight * (c * (arcLengthsCm[at + 1] - arcLengthsCm[at]) - a * (arcLengthsCm[at] - arcLengthsCm[at - 1]));
    main[at - 1] += weight * a * a;
    main[at] += weight * b * b;
    main[at + 1] += weight * c * c;
    near[at - 1] += weight * a * b;
    near[at] += weight * b * c;
    far[at - 1] += weight * a * c;
    shiftsCm[at - 1] -= pull * a;
    shiftsCm[at] -= pull * b;
    shiftsCm[at + 1] -= pull * c;
  }
  for (let at = 0; at < count - 1; at++) {
    const [one, two] = [near[at] / main[at], far[at] / main[at]];
    main[at + 1] -= one * near[at];
    near[at + 1] -= one * far[at];
    shiftsCm[at + 1] -= one * shiftsCm[at];
    if (at + 2 === count) continue;
    main[at + 2] -= two * far[at];
    shiftsCm[at + 2] -= two * shiftsCm[at];
  }
  for (let at = count - 1; at >= 0; at--) {
    const later =
      (at + 1 < count ? near[at] * shiftsCm[at + 1] : 0) + (at + 2 < count ? far[at] * shiftsCm[at + 2] : 0);
    shiftsCm[at] = (shiftsCm[at] - later) / main[at] || 0;
  }
  return shiftsCm;
}
