import { countOf, type Path } from "./path.ts";

/** Laps and zigzags split off a few points at a time, which is quadratic. Below this depth splits stay near the middle. */
const FREE_DEPTH = 12;

/**
 * Douglas-Peucker in 3D: the indices of the points to keep. A timed point is compared with where the line
 * is at its time, so hovers and changes of speed are kept too. The tolerance is in the points' own unit.
 */
export function simplify(path: Path, tolerance: number): number[] {
  const kept = [0];
  const pending = [{ from: 0, to: countOf(path) - 1, depth: 0 }];
  for (let span = pending.pop(); span; span = pending.pop()) {
    const { from, to, depth } = span;
    const split = splitOf(path, from, to, tolerance, depth < FREE_DEPTH ? 0 : (to - from) >> 2);
    if (split === undefined) kept.push(to);
    else pending.push({ from: split, to, depth: depth + 1 }, { from, to: split, depth: depth + 1 });
  }
  return kept;
}

/** The farthest point that is at least `margin` from both ends. Unset if all are within tolerance. */
function splitOf(path: Path, from: number, to: number, tolerance: number, margin: number): number | undefined {
  const { pointsM, timesS } = path;
  const x = pointsM[from * 3];
  const y = pointsM[from * 3 + 1];
  const z = pointsM[from * 3 + 2];
  const spanX = pointsM[to * 3] - x;
  const spanY = pointsM[to * 3 + 1] - y;
  const spanZ = pointsM[to * 3 + 2] - z;
  const spanSquare = spanX * spanX + spanY * spanY + spanZ * spanZ || 1;
  let isWithin = true;
  let split = from;
  let splitSquare = -1;
  for (let index = from + 1; index < to; index++) {
    const dx = pointsM[index * 3] - x;
    const dy = pointsM[index * 3 + 1] - y;
    const dz = pointsM[index * 3 + 2] - z;
    const share = timesS
      ? (timesS[index] - timesS[from]) / (timesS[to] - timesS[from])
      : Math.min(Math.max((dx * spanX + dy * spanY + dz * spanZ) / spanSquare, 0), 1);
    const square = (dx - share * spanX) ** 2 + (dy - share * spanY) ** 2 + (dz - share * spanZ) ** 2;
    if (square > tolerance * tolerance) isWithin = false;
    if (square <= splitSquare || index < from + margin || index > to - margin) continue;
    split = index;
    splitSquare = square;
  }
  return isWithin ? undefined : split;
}
