import { distance, mix, type Path, pointAt, type Vector } from "./path.ts";
import { type Piece, positionAt, stepsWithin, straightPiece } from "./piece.ts";
import { Polyline } from "./polyline.ts";

/** Fixes that differ by less are one place. */
export const SAME_PLACE_M = 1e-4;

/** An untimed leg lasts the square root of its length: the centripetal Catmull-Rom parameterisation. */
export function straightLeg({ pointsM, timesS }: Path, kept: readonly number[], leg: number): Piece {
  const [from, to] = [kept[leg], kept[leg + 1]];
  const [fromM, toM] = [pointAt(pointsM, from), pointAt(pointsM, to)];
  const durationS = timesS ? timesS[to] - timesS[from] : Math.sqrt(Math.max(distance(fromM, toM), SAME_PLACE_M));
  return straightPiece(fromM, toM, durationS, leg);
}

/** The centripetal Catmull-Rom spline from one kept point to the next. A timed path passes each at its own time. */
export function splineLeg(path: Path, kept: readonly number[], leg: number): Piece {
  const line = straightLeg(path, kept, leg);
  const { fromM, toM, durationS } = line;
  const startMps = leg > 0 ? velocityBetween(straightLeg(path, kept, leg - 1), line) : line.startMps;
  const endMps = leg + 2 < kept.length ? velocityBetween(line, straightLeg(path, kept, leg + 1)) : line.endMps;
  return { fromM, toM, startMps, endMps, durationS, leg };
}

/**
 * The centripetal tangent halves the angle between two legs, and its size is the harmonic mean of their speeds.
 * In this form it also works with a log's own times, and is zero next to a hover.
 */
function velocityBetween(before: Piece, after: Piece): Vector {
  const beforeMps = distance(before.fromM, before.toM) / before.durationS;
  const afterMps = distance(after.fromM, after.toM) / after.durationS;
  const sumMps = beforeMps + afterMps;
  if (sumMps === 0) return before.endMps;
  const [north, east, up] = mix(before.endMps, afterMps / sumMps, after.startMps, beforeMps / sumMps);
  // Heights never overshoot, or a landing would dip into the ground.
  const [upBefore, upAfter] = [before.endMps[2], after.startMps[2]];
  const steepest = upBefore * upAfter > 0 ? 3 * Math.min(Math.abs(upBefore), Math.abs(upAfter)) : 0;
  return [north, east, Math.sign(up) * Math.min(Math.abs(up), steepest)];
}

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
