import type { Section } from "../../curves/section-pack.ts";
import { bulge, cubicAt, IS_STRAIGHT, PIECE_SIZE, type Pieces, X, Y, Z } from "./pieces.ts";

/** A tube is a drone's place at a slab's start and at its end, how far it strays from that line, and its top. */
export const TUBE_SIZE = 8;
export const STRAY = 6;
export const TOP = 7;

/** Every drone's flight through one short stretch of time. Drones are known by their rows. */
export class Slab {
  readonly pieces: Pieces;
  /** Where each drone's pieces begin. */
  readonly starts: Uint32Array;
  readonly tubes: Float64Array;
  meanStrayCm = 0;
  /** Nothing moves from the slab's start until then. */
  stillUntilS = 0;
  readonly #sections: Section[];

  constructor(sections: Section[], pieces: Pieces) {
    this.#sections = sections;
    this.pieces = pieces;
    this.starts = new Uint32Array(sections.length + 1);
    this.tubes = new Float64Array(sections.length * TUBE_SIZE);
  }

  /** False if it gave up, at more than `mostPieces`. */
  load(fromS: number, toS: number, mostPieces: number): boolean {
    const { pieces } = this;
    const count = this.#sections.length;
    let strayCm = 0;
    pieces.end = 0;
    this.stillUntilS = Number.POSITIVE_INFINITY;
    for (let row = 0; row < count; row++) {
      pieces.add(this.#sections[row], fromS, toS);
      if (pieces.end > mostPieces * PIECE_SIZE) return false;
      this.starts[row + 1] = pieces.end;
      this.stillUntilS = Math.min(this.stillUntilS, pieces.stillUntilS);
      this.#wrap(row, fromS, toS);
      strayCm += this.tubes[row * TUBE_SIZE + STRAY];
    }
    this.meanStrayCm = strayCm / count;
    return true;
  }

  #wrap(row: number, fromS: number, toS: number): void {
    const { values, end } = this.pieces;
    const { tubes } = this;
    const first = this.starts[row];
    const tube = row * TUBE_SIZE;
    for (let axis = 0; axis < 3; axis++) {
      tubes[tube + axis] = values[first + X + axis * 4];
      tubes[tube + 3 + axis] = cubicAt(values, end - PIECE_SIZE + X + axis * 4, 1);
    }
    const x = tubes[tube];
    const y = tubes[tube + 1];
    const z = tubes[tube + 2];
    const northCm = tubes[tube + 3] - x;
    const eastCm = tubes[tube + 4] - y;
    const upCm = tubes[tube + 5] - z;
    let strayCm = 0;
    let topCm = Number.NEGATIVE_INFINITY;
    for (let at = first; at < end; at += PIECE_SIZE) {
      const from = toS > fromS ? (values[at] - fromS) / (toS - fromS) : 0;
      const to = toS > fromS ? (values[at + 1] - fromS) / (toS - fromS) : 0;
      const endCm = cubicAt(values, at + Z, 1);
      const early =
        (values[at + X] - x - from * northCm) ** 2 +
        (values[at + Y] - y - from * eastCm) ** 2 +
        (values[at + Z] - z - from * upCm) ** 2;
      const late =
        (cubicAt(values, at + X, 1) - x - to * northCm) ** 2 +
        (cubicAt(values, at + Y, 1) - y - to * eastCm) ** 2 +
        (endCm - z - to * upCm) ** 2;
      const isStraight = values[at + IS_STRAIGHT] === 1;
      strayCm = Math.max(strayCm, Math.sqrt(Math.max(early, late)) + (isStraight ? 0 : bulge(values, at + X)));
      topCm = Math.max(topCm, values[at + Z], endCm);
      if (isStraight) continue;
      const leavingCm = values[at + Z] + values[at + Z + 1] / 3;
      const arrivingCm = leavingCm + (values[at + Z + 1] + values[at + Z + 2]) / 3;
      topCm = Math.max(topCm, leavingCm, arrivingCm);
    }
    tubes[tube + STRAY] = strayCm;
    tubes[tube + TOP] = topCm;
  }
}

/** The square of the least length of a vector that changes steadily by `d`. */
export function leastSquare(x: number, y: number, z: number, dx: number, dy: number, dz: number): number {
  const closing = -(x * dx + y * dy + z * dz);
  const square = x * x + y * y + z * z;
  if (closing <= 0) return square;
  const change = dx * dx + dy * dy + dz * dz;
  return Math.max(closing >= change ? square - 2 * closing + change : square - (closing * closing) / change, 0);
}
