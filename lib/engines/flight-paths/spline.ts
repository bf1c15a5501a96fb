import { distance, mix, type Path, pointAt, type Vector } from "./path.ts";
import { type Piece, straightPiece } from "./piece.ts";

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
