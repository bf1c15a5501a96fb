import type { Section } from "#model/curves/section-pack.ts";
import { type Ground, STANDING_CM } from "../ground.ts";
import { chordDeviation, cubicAt, PIECE_SIZE, type Pieces, X, Y, Z } from "./pieces.ts";

export const SIDEWAYS = 1;
export const VERTICAL = 2;
const KNOWN = 4;

/** How far either side of a time slice a drone's flight is looked at. */
const AROUND_S = 3;
/** A drone that stays in a box with this diagonal holds its place: its keys were rounded, or taken from a real flight. */
const HOLDING_CM = 10;
/** So does one on the ground that stays in this larger box, on a path so many times as long. That is GPS noise. */
const NOISE = { cm: 150, pathInBoxes: 3 };

/** Distinguishes drones that really move in a time slice from those whose keys only jitter. Evaluated lazily, per drone. */
export class Excursions {
  readonly #sections: Section[];
  readonly #pieces: Pieces;
  readonly #ground: Ground;
  readonly #answers: Uint8Array;
  #fromS = 0;
  #toS = 0;

  /** It takes ownership of `pieces`. */
  constructor(sections: Section[], pieces: Pieces, ground: Ground) {
    this.#sections = sections;
    this.#pieces = pieces;
    this.#ground = ground;
    this.#answers = new Uint8Array(sections.length);
  }

  setSlice(fromS: number, toS: number): void {
    this.#fromS = Math.max(fromS - AROUND_S, 0);
    this.#toS = Math.min(toS + AROUND_S, this.#pieces.durationS);
    this.#answers.fill(0);
  }

  /** `direction` is `SIDEWAYS` or `VERTICAL`. */
  moves(row: number, direction: number): boolean {
    if (this.#answers[row] === 0) {
      this.#pieces.end = 0;
      this.#pieces.add(this.#sections[row], this.#fromS, this.#toS);
      this.#answers[row] = KNOWN | (this.#movesAlong([X, Y]) ? SIDEWAYS : 0) | (this.#movesAlong([Z]) ? VERTICAL : 0);
    }
    return (this.#answers[row] & direction) !== 0;
  }

  #movesAlong(axes: number[]): boolean {
    const { values, end } = this.#pieces;
    let [boxSquared, pathSquared] = [0, 0];
    for (const axis of axes) {
      let [lowCm, highCm, lastCm, pathCm] = [values[axis], values[axis], values[axis], 0];
      for (let at = 0; at < end; at += PIECE_SIZE) {
        const points = chordDeviation(values, at + X) > 1 ? 8 : 1;
        for (let point = 1; point <= points; point++) {
          const cm = cubicAt(values, at + axis, point / points);
          lowCm = Math.min(lowCm, cm);
          highCm = Math.max(highCm, cm);
          pathCm += Math.abs(cm - lastCm);
          lastCm = cm;
        }
      }
      boxSquared += (highCm - lowCm) ** 2;
      pathSquared += pathCm ** 2;
    }
    const isNoise = pathSquared > boxSquared * NOISE.pathInBoxes ** 2 && this.#isStanding();
    return Math.sqrt(boxSquared) > (isNoise ? NOISE.cm : HOLDING_CM);
  }

  #isStanding(): boolean {
    const { values, end, count } = this.#pieces;
    let sumCm = 0;
    for (let at = 0; at < end; at += PIECE_SIZE) sumCm += values[at + Z];
    return Math.abs(sumCm / count - this.#ground.heightCm(values[X], values[Y])) < STANDING_CM;
  }
}
