// A recording's check tolerates noise, late samples and corners between sparse samples; a check of curves is exact.
// These functions smooth those artefacts away, so use them only for drones without findings in the recording.

import { DIFFERENCE_SPAN_S, type Limits } from "#contract/limits/safety-limits.ts";
import { cmApart, type Path, PathBuilder, PathReader } from "./path.ts";

/** A larger correction means a real jump, which is kept for the check to find. */
const MOST_SHIFT_CM = 300;
/** Sparser samples are resampled to this interval before a corner is rounded. */
const SPACING_S = 0.125;
/** Longer gaps are interpolated linearly, not along an arc. */
const LONGEST_ARC_S = 2.5;
/** Corner smoothing: its half-width, its diffusion constant (s²) and the most iterations. */
const ROUNDING = { reachS: 1, s2: 0.01, passes: 200 };

export function withinLimits(path: Path, limits: Limits, roundsCorners: boolean): Path {
  const slowed = withinSpeeds(path, limits);
  return slowed && roundsCorners ? withinAcceleration(slowed, limits) : (slowed ?? path);
}

/** Unset if the drone jumps. */
function withinSpeeds(path: Path, limits: Limits): Path | undefined {
  const forwards = slewLimited(path, limits, 1);
  if (!forwards) return path;
  const backwards = slewLimited(path, limits, -1) ?? path.positionsCm;
  // The forward pass lags and the backward pass leads. Both are within the limits, so their mean is too.
  const positionsCm = forwards.map((cm, at) => (cm + backwards[at]) / 2);
  const hasJumped = path.timesS.some((_, at) => cmApart(positionsCm, at, path.positionsCm, at) > MOST_SHIFT_CM);
  return hasJumped ? undefined : { ...path, positionsCm };
}

/** The path must be within the speed limits, and stays so. */
function withinAcceleration(path: Path, limits: Limits): Path {
  const limitCmps2 = limits.maxAccelerationMps2 * 100;
  const corners = cornersOf(path, limitCmps2);
  if (corners.length === 0) return path;
  let rounded = withinSpeeds(filledIn(path, corners), limits) ?? path;
  for (let pass = 0; pass < ROUNDING.passes; pass++) {
    const left = cornersOf(rounded, limitCmps2);
    if (left.length === 0) break;
    rounded = roundedAt(rounded, left);
  }
  return rounded;
}

/** The path passed through a slew-rate limiter, forwards or backwards in time. Unset if it changes nothing. */
function slewLimited({ timesS, positionsCm }: Path, limits: Limits, direction: 1 | -1): Float64Array | undefined {
  const limitedCm = positionsCm.slice();
  const [upMps, downMps] =
    direction === 1 ? [limits.maxClimbMps, limits.maxDescentMps] : [limits.maxDescentMps, limits.maxClimbMps];
  let hasLagged = false;
  for (let step = 1; step < timesS.length; step++) {
    const at = direction === 1 ? step : timesS.length - 1 - step;
    const [to, from] = [at * 3, (at - direction) * 3];
    const cmPerMps = 100 * Math.abs(timesS[at] - timesS[at - direction]);
    const [northCm, eastCm] = [limitedCm[to] - limitedCm[from], limitedCm[to + 1] - limitedCm[from + 1]];
    const share = (limits.maxSpeedHorizontalMps * cmPerMps) / Math.sqrt(northCm * northCm + eastCm * eastCm);
    if (share < 1) {
      limitedCm[to] = limitedCm[from] + northCm * share;
      limitedCm[to + 1] = limitedCm[from + 1] + eastCm * share;
    }
    const [lowestCm, highestCm] = [limitedCm[from + 2] - downMps * cmPerMps, limitedCm[from + 2] + upMps * cmPerMps];
    limitedCm[to + 2] = Math.min(Math.max(limitedCm[to + 2], lowestCm), highestCm);
    hasLagged ||= share < 1 || limitedCm[to + 2] !== positionsCm[to + 2];
  }
  return hasLagged ? limitedCm : undefined;
}

/**
 * The times, ascending, at which acceleration exceeds the limit. The second difference peaks where one of its three
 * points is a sample.
 */
function cornersOf(path: Path, limitCmps2: number): Float64Array {
  const { timesS } = path;
  const lastS = timesS[timesS.length - 1] - DIFFERENCE_SPAN_S;
  const mostSquared = (limitCmps2 * DIFFERENCE_SPAN_S ** 2) ** 2;
  const cornersS: number[] = [];
  for (const offsetS of [-DIFFERENCE_SPAN_S, 0, DIFFERENCE_SPAN_S]) {
    const [before, now, after] = [new PathReader(path), new PathReader(path), new PathReader(path)];
    for (let at = 0; at < timesS.length; at++) {
      const timeS = timesS[at] + offsetS;
      if (timeS < DIFFERENCE_SPAN_S || timeS > lastS) continue;
      before.read(timeS - DIFFERENCE_SPAN_S);
      now.read(timeS);
      after.read(timeS + DIFFERENCE_SPAN_S);
      let squared = 0;
      for (let axis = 0; axis < 3; axis++) squared += (before.atCm[axis] - 2 * now.atCm[axis] + after.atCm[axis]) ** 2;
      if (squared > mostSquared + 1e-6) cornersS.push(timeS);
    }
  }
  return Float64Array.from(cornersS).sort();
}

/** Returns the time to the nearest corner. Call the result with ascending times. */
function timeToCorner(cornersS: Float64Array): (timeS: number) => number {
  let next = 0;
  return (timeS) => {
    while (next < cornersS.length - 1 && cornersS[next] < timeS) next++;
    return Math.min(Math.abs(cornersS[next] - timeS), Math.abs(cornersS[Math.max(next - 1, 0)] - timeS));
  };
}

/** Resamples gaps: by cubic Hermite interpolation near a corner, and linearly elsewhere. */
function filledIn({ timesS, positionsCm }: Path, cornersS: Float64Array): Path {
  const builder = new PathBuilder();
  const toCornerS = timeToCorner(cornersS);
  const last = timesS.length - 1;
  const velocityOf = (leg: number, axis: number): number =>
    (positionsCm[leg * 3 + 3 + axis] - positionsCm[leg * 3 + axis]) / (timesS[leg + 1] - timesS[leg]);
  const tangentAt = (at: number, axis: number): number => {
    if (at === 0 || at === last) return velocityOf(Math.min(at, last - 1), axis);
    const [before, after] = [velocityOf(at - 1, axis), velocityOf(at, axis)];
    const share = (timesS[at] - timesS[at - 1]) / (timesS[at + 1] - timesS[at - 1]);
    // Clamped, so that the curve does not overshoot where a drone starts from rest.
    const most = 3 * Math.min(Math.abs(before), Math.abs(after));
    return Math.min(Math.max(before + (after - before) * share, -most), most);
  };
  for (let at = 0; at <= last; at++) {
    builder.add(timesS[at], positionsCm[at * 3], positionsCm[at * 3 + 1], positionsCm[at * 3 + 2]);
    const spanS = at < last ? timesS[at + 1] - timesS[at] : 0;
    const parts = Math.ceil(spanS / SPACING_S);
    const isArc = spanS <= LONGEST_ARC_S && toCornerS(timesS[at] + spanS / 2) <= 1.5 * spanS + DIFFERENCE_SPAN_S;
    for (let part = 1; part < parts; part++) {
      const share = part / parts;
      const [north, east, up] = [0, 1, 2].map((axis) => {
        const cmps = velocityOf(at, axis);
        const bulge = isArc ? (1 - share) * (tangentAt(at, axis) - cmps) - share * (tangentAt(at + 1, axis) - cmps) : 0;
        return positionsCm[at * 3 + axis] + spanS * share * (cmps + (1 - share) * bulge);
      });
      builder.add(timesS[at] + spanS * share, north, east, up);
    }
  }
  return builder.build();
}

/** One implicit step of diffusion. Each new velocity is a mean of old ones, so no speed grows. */
function roundedAt({ timesS, positionsCm }: Path, cornersS: Float64Array): Path {
  const count = timesS.length;
  const toCornerS = timeToCorner(cornersS);
  const upper = new Float64Array(count);
  const roundedCm = positionsCm.slice();
  for (let at = 1; at < count - 1; at++) {
    const nearness = 1 - toCornerS(timesS[at]) / ROUNDING.reachS;
    if (nearness <= 0) continue;
    const weight = (2 * ROUNDING.s2 * nearness * nearness * (3 - 2 * nearness)) / (timesS[at + 1] - timesS[at - 1]);
    const [before, after] = [weight / (timesS[at] - timesS[at - 1]), weight / (timesS[at + 1] - timesS[at])];
    const pivot = 1 + before + after - before * upper[at - 1];
    upper[at] = after / pivot;
    for (let axis = at * 3; axis < at * 3 + 3; axis++)
      roundedCm[axis] = (roundedCm[axis] + before * roundedCm[axis - 3]) / pivot;
  }
  for (let at = count - 2; at > 0; at--) {
    for (let axis = at * 3; axis < at * 3 + 3; axis++) roundedCm[axis] += upper[at] * roundedCm[axis + 3];
  }
  return { timesS, positionsCm: roundedCm };
}
