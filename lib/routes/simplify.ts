import { countOf, distanceAtShare, nearestShare, type Path, pointAt } from "./path.ts";

/** Laps and zigzags split off a few points at a time, which is quadratic. Below this depth splits stay near the middle. */
const FREE_DEPTH = 16;

/**
 * Douglas and Peucker's method in 3D: the indices of the points to keep. A timed point is compared with where the line
 * is at its time, so hovers and changes of speed are kept too. The tolerance is in the points' own unit.
 */
export function simplify(path: Path, tolerance: number): number[] {
  const { pointsM, timesS } = path;
  const kept = [0];
  const pending = [{ from: 0, to: countOf(path) - 1, depth: 0 }];
  for (let span = pending.pop(); span; span = pending.pop()) {
    const { from, to, depth } = span;
    const margin = depth < FREE_DEPTH ? 0 : (to - from) >> 2;
    let [isWithin, split, splitOff] = [true, from, -1];
    for (let index = from + 1; index < to; index++) {
      const point = pointAt(pointsM, index);
      const share = timesS
        ? (timesS[index] - timesS[from]) / (timesS[to] - timesS[from])
        : nearestShare(pointsM, from, to, point);
      const off = distanceAtShare(pointsM, from, to, share, point);
      if (off > tolerance) isWithin = false;
      if (off <= splitOff || index < from + margin || index > to - margin) continue;
      split = index;
      splitOff = off;
    }
    if (isWithin) kept.push(to);
    else pending.push({ from: split, to, depth: depth + 1 }, { from, to: split, depth: depth + 1 });
  }
  return kept;
}
