import { distance, type Path, pointAt } from "./path.ts";
import { type Piece, positionAt, stepsWithin } from "./piece.ts";
import { Polyline } from "./polyline.ts";
import { splineLeg } from "./spline.ts";

const MOST_ROUNDS = 40;
const MOST_STEPS = 256;
/** How finely an untimed leg is flattened for measuring, as a share of the tolerance. */
const PRECISION = 0.05;

/** A spline overshoots the chords that `simplify` measured. This restores fixes until it too is within tolerance. */
export function refineSpline(path: Path, simplified: readonly number[], toleranceM: number): readonly number[] {
  let kept = simplified;
  const keptInRound = new Uint8Array(path.pointsM.length / 3);
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const tighter = [0];
    for (let leg = 0; leg + 1 < kept.length; leg++) {
      let hasChanged = false;
      for (let near = Math.max(leg - 1, 0); near <= leg + 2 && near < kept.length; near++) {
        hasChanged ||= keptInRound[kept[near]] === round;
      }
      const [from, to] = [kept[leg], kept[leg + 1]];
      const stray = hasChanged && to - from > 1 && strayOf(path, splineLeg(path, kept, leg), from, to, toleranceM);
      if (stray) tighter.push(stray);
      tighter.push(to);
    }
    if (tighter.length === kept.length) break;
    for (let index = 0, old = 0; index < tighter.length; index++) {
      if (tighter[index] === kept[old]) old++;
      else keptInRound[tighter[index]] = round + 1;
    }
    kept = tighter;
  }
  return kept;
}

/** The fix between `from` and `to` that is farthest from the leg, if that is too far. */
function strayOf({ pointsM, timesS }: Path, leg: Piece, from: number, to: number, toleranceM: number): number | false {
  const line = timesS ? undefined : drawn(leg, toleranceM * PRECISION);
  let stray: number | false = false;
  let farthestM = toleranceM * (1 - PRECISION);
  for (let index = from + 1; index < to; index++) {
    const fixM = pointAt(pointsM, index);
    const offM = timesS
      ? distance(fixM, positionAt(leg, (timesS[index] - timesS[from]) / leg.durationS))
      : (line?.distanceTo(fixM, farthestM) ?? 0);
    if (offM <= farthestM) continue;
    stray = index;
    farthestM = offM;
  }
  return stray;
}

function drawn(leg: Piece, precisionM: number): Polyline {
  const steps = Math.min(stepsWithin(leg, precisionM), MOST_STEPS);
  const pointsM = new Float64Array((steps + 1) * 3);
  for (let step = 0; step <= steps; step++) pointsM.set(positionAt(leg, step / steps), step * 3);
  return new Polyline(pointsM);
}
