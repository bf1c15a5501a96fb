import { cmApart, type Path, PathReader } from "./path.ts";

/** The least share of the tolerance left for simplifying, however much dejittering used. */
const LEAST_SHARE = 0.3;
/** A floor on the tolerance, so that floating-point noise adds no keys. */
const LEAST_CM = 1e-3;

/**
 * Keeps the samples that are needed to stay within the tolerance of `recorded`. The axes share their keys, so each
 * line's velocity is a mean of those that it replaces, and no speed grows.
 */
export function simplified(path: Path, recorded: Path, toleranceCm: number): Path {
  const { timesS, positionsCm } = path;
  const reader = new PathReader(recorded);
  const kept = [0];
  // Per axis, the slopes of lines from the last key that stay within tolerance of every sample since.
  const lowest = new Float64Array(3).fill(Number.NEGATIVE_INFINITY);
  const highest = new Float64Array(3).fill(Number.POSITIVE_INFINITY);
  for (let at = 1, key = 0; at < timesS.length; at++) {
    let fits = true;
    for (let axis = 0; axis < 3; axis++) {
      const slope = (positionsCm[at * 3 + axis] - positionsCm[key * 3 + axis]) / (timesS[at] - timesS[key]);
      fits &&= slope >= lowest[axis] && slope <= highest[axis];
    }
    if (!fits) {
      key = at - 1;
      kept.push(key);
      lowest.fill(Number.NEGATIVE_INFINITY);
      highest.fill(Number.POSITIVE_INFINITY);
    }
    const leftCm = toleranceCm - cmApart(positionsCm, at, reader.read(timesS[at]), 0);
    const axisCm = Math.max(leftCm, toleranceCm * LEAST_SHARE, LEAST_CM) / Math.sqrt(3);
    const perS = 1 / (timesS[at] - timesS[key]);
    for (let axis = 0; axis < 3; axis++) {
      const riseCm = positionsCm[at * 3 + axis] - positionsCm[key * 3 + axis];
      lowest[axis] = Math.max(lowest[axis], (riseCm - axisCm) * perS);
      highest[axis] = Math.min(highest[axis], (riseCm + axisCm) * perS);
    }
  }
  if (timesS.length > 1) kept.push(timesS.length - 1);
  const keptCm = new Float64Array(kept.length * 3);
  for (const [place, at] of kept.entries()) keptCm.set(positionsCm.subarray(at * 3, at * 3 + 3), place * 3);
  return { timesS: Float64Array.from(kept, (at) => timesS[at]), positionsCm: keptCm };
}
