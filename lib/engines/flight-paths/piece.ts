import { distance, mix, scaled, sizeOf, type Vector } from "./path.ts";

/** A cubic Hermite segment in time, as a show plays it between two smooth keys. A flight is a list of them. */
export interface Piece {
  fromM: Vector;
  toM: Vector;
  startMps: Vector;
  endMps: Vector;
  durationS: number;
  /** It lies between the kept point of this index and the next. */
  leg: number;
}

export function straightPiece(fromM: Vector, toM: Vector, durationS: number, leg: number): Piece {
  const startMps = mix(toM, 1 / durationS, fromM, -1 / durationS);
  return { fromM, toM, startMps, endMps: startMps, durationS, leg };
}

function blend(piece: Piece, from: number, rise: number, start: number, end: number): Vector {
  const { fromM, toM, startMps, endMps } = piece;
  return [
    fromM[0] * from + (toM[0] - fromM[0]) * rise + startMps[0] * start + endMps[0] * end,
    fromM[1] * from + (toM[1] - fromM[1]) * rise + startMps[1] * start + endMps[1] * end,
    fromM[2] * from + (toM[2] - fromM[2]) * rise + startMps[2] * start + endMps[2] * end,
  ];
}

/** `u` is the share of its time that has passed. */
export function positionAt(piece: Piece, u: number): Vector {
  const { durationS } = piece;
  return blend(piece, 1, u * u * (3 - 2 * u), u * (1 - u) * (1 - u) * durationS, u * u * (u - 1) * durationS);
}

export function velocityAt(piece: Piece, u: number): Vector {
  return blend(piece, 0, (6 * u * (1 - u)) / piece.durationS, (1 - u) * (1 - 3 * u), u * (3 * u - 2));
}

export function accelerationAt(piece: Piece, u: number): Vector {
  const { durationS } = piece;
  return blend(piece, 0, (6 - 12 * u) / durationS ** 2, (6 * u - 4) / durationS, (6 * u - 2) / durationS);
}

/** Splits a piece at half its time, without changing the motion. */
export function halvesOf(piece: Piece): [Piece, Piece] {
  const { fromM, toM, startMps, endMps, leg } = piece;
  const [middleM, middleMps, durationS] = [positionAt(piece, 0.5), velocityAt(piece, 0.5), piece.durationS / 2];
  return [
    { fromM, toM: middleM, startMps, endMps: middleMps, durationS, leg },
    { fromM: middleM, toM, startMps: middleMps, endMps, durationS, leg },
  ];
}

const GAUSS_OFFSET = Math.sqrt(0.15);

/** Arc length, by three-point Gauss-Legendre quadrature. */
export function lengthOf(piece: Piece): number {
  const outer = sizeOf(velocityAt(piece, 0.5 - GAUSS_OFFSET)) + sizeOf(velocityAt(piece, 0.5 + GAUSS_OFFSET));
  return ((5 * outer + 8 * sizeOf(velocityAt(piece, 0.5))) / 18) * piece.durationS;
}

/** How many straight steps, even in time, follow its shape to within `precisionM`. */
export function stepsWithin(piece: Piece, precisionM: number): number {
  const chordM = distance(piece.fromM, piece.toM);
  const along = chordM > 0 ? mix(piece.toM, 1 / chordM, piece.fromM, -1 / chordM) : scaled(piece.toM, 0);
  const sideways = (p: Vector): number =>
    sizeOf(mix(p, 1, along, -p[0] * along[0] - p[1] * along[1] - p[2] * along[2]));
  const mostMps2 = Math.max(sideways(accelerationAt(piece, 0)), sideways(accelerationAt(piece, 1)));
  return Math.max(1, Math.ceil(piece.durationS * Math.sqrt(mostMps2 / (8 * precisionM))));
}

/** Each piece's start time, followed by the flight's end time. */
export function startTimesOf(pieces: readonly Piece[]): Float64Array {
  const timesS = new Float64Array(pieces.length + 1);
  for (const [index, { durationS }] of pieces.entries()) timesS[index + 1] = timesS[index] + durationS;
  return timesS;
}
