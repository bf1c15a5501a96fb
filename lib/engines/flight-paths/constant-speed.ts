import { checkPieceCount } from "./flight-path-error.ts";
import { distance, scaled, sizeOf } from "./path.ts";
import { halvesOf, lengthOf, type Piece, positionAt, straightPiece, velocityAt } from "./piece.ts";
import { SAME_PLACE_M } from "./spline.ts";

/** Half of the documented 1%, since only a few points of each piece are sampled. */
const SPEED_TOLERANCE = 0.005;
const CHECKED_SHARES = [0.5, 0.2, 0.8, 0.35, 0.65];
const SHAPE_TOLERANCE_M = 0.02;
/** No subdivision gives a cusp a constant speed, so a piece this short is flown straight. */
const SHORTEST_CURVE_M = 0.1;
/** A long, noisy log is full of cusps. Subdivision stops at this many pieces, and the rest are flown straight. */
const PIECE_BUDGET = 300_000;

/** Reparameterises by arc length: each leg is halved until a cubic holds `speedMps` throughout. */
export function atConstantSpeed(legs: readonly Piece[], speedMps: number): Piece[] {
  const pieces: Piece[] = [];
  const mostHalvings = Math.log2(PIECE_BUDGET / legs.length);
  function add(part: Piece, halvings: number): void {
    const { fromM, toM, leg } = part;
    const lengthM = lengthOf(part);
    const even = lengthM > SAME_PLACE_M && evened(part, lengthM, speedMps);
    if (even) pieces.push(even);
    else if (lengthM > SHORTEST_CURVE_M && halvings + 1 <= mostHalvings) {
      for (const half of halvesOf(part)) add(half, halvings + 1);
    } else if (distance(fromM, toM) > SAME_PLACE_M) {
      pieces.push(straightPiece(fromM, toM, distance(fromM, toM) / speedMps, leg));
    }
  }
  for (const leg of legs) {
    add(leg, 0);
    checkPieceCount(pieces.length);
  }
  return pieces;
}

function evened(part: Piece, lengthM: number, speedMps: number): Piece | undefined {
  const { fromM, toM, leg } = part;
  const atSpeed = (end: number): Piece["startMps"] => {
    // At a cusp the velocity is zero, so the direction is taken just inside the piece.
    const own = end === 0 ? part.startMps : part.endMps;
    const velocity = sizeOf(own) > 1e-9 ? own : velocityAt(part, Math.abs(end - 1e-4));
    return scaled(velocity, speedMps / sizeOf(velocity));
  };
  const even = { fromM, toM, startMps: atSpeed(0), endMps: atSpeed(1), durationS: lengthM / speedMps, leg };
  const isEven = CHECKED_SHARES.every((u) => Math.abs(sizeOf(velocityAt(even, u)) / speedMps - 1) <= SPEED_TOLERANCE);
  return isEven && keepsShape(part, even) ? even : undefined;
}

/** Compares cross-track error only, since the two pieces are timed differently. */
function keepsShape(part: Piece, even: Piece): boolean {
  const middleM = positionAt(part, 0.5);
  let u = 0.5;
  for (let round = 0; round < 2; round++) {
    const [atM, velocity] = [positionAt(even, u), velocityAt(even, u)];
    const ahead = velocity.reduce((sum, mps, axis) => sum + mps * (middleM[axis] - atM[axis]), 0);
    u += ahead / sizeOf(velocity) ** 2 / even.durationS;
  }
  return distance(positionAt(even, u), middleM) <= SHAPE_TOLERANCE_M;
}
