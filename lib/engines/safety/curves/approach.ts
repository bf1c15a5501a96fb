import { addPart, chordDeviation, cubicAt, PIECE_SIZE, type PointCm, travel, X, Y, Z } from "./pieces.ts";
import { Polynomial } from "./polynomial.ts";
import { leastSquare, type TimeSlice } from "./time-slice.ts";

const WHOLE = [0, 1];

/** A stretch of time for which two drones, known by their rows, are too close. */
export interface Encounter {
  row: number;
  other: number;
  startS: number;
  endS: number;
  timeS: number;
  distanceCm: number;
  /** Midway between them. */
  positionCm: PointCm;
}

/** Solves for how close two drones come in a time slice, leaving out the time for which the ground rule exempts them. */
export class Approach {
  /** Of the last pair; infinite if it stayed out of reach. */
  closestCm = 0;
  closestS = 0;
  readonly #timeSlice: TimeSlice;
  readonly #limitCm: number;
  readonly #leastGapCm: number;
  readonly #gap = new Float64Array(12);
  readonly #height = new Float64Array(4);
  readonly #polynomial = new Polynomial();

  constructor(timeSlice: TimeSlice, limitCm: number, leastGapCm: number) {
    this.#timeSlice = timeSlice;
    this.#limitCm = limitCm;
    this.#leastGapCm = leastGapCm;
  }

  /** Adds the stretches for which they are too close to `encounters`, in order of time. */
  solve(row: number, other: number, reachCm: number, encounters: Encounter[]): void {
    const { pieces, starts } = this.#timeSlice;
    const { values } = pieces;
    const gap = this.#gap;
    const lastA = starts[row + 1] - PIECE_SIZE;
    const lastB = starts[other + 1] - PIECE_SIZE;
    this.closestCm = Number.POSITIVE_INFINITY;
    for (let a = starts[row], b = starts[other]; ; ) {
      const fromS = Math.max(values[a], values[b]);
      const toS = Math.min(values[a + 1], values[b + 1]);
      for (let term = 0; term < 12; term++) gap[term] = 0;
      pieces.addPath(a, fromS, toS, 1, gap);
      pieces.addPath(b, fromS, toS, -1, gap);
      const northCm = gap[1] + gap[2] + gap[3];
      const eastCm = gap[5] + gap[6] + gap[7];
      const upCm = gap[9] + gap[10] + gap[11];
      const leastCm = Math.sqrt(leastSquare(gap[0], gap[4], gap[8], northCm, eastCm, upCm)) - chordDeviation(gap, 0);
      if (leastCm < reachCm) this.#solvePieces(row, other, a, b, fromS, toS, encounters);
      if (a === lastA && b === lastB) return;
      if (a < lastA && values[a + 1] <= toS) a += PIECE_SIZE;
      if (b < lastB && values[b + 1] <= toS) b += PIECE_SIZE;
    }
  }

  #solvePieces(row: number, other: number, a: number, b: number, fromS: number, toS: number, into: Encounter[]): void {
    const timeSlice = this.#timeSlice;
    const { pieces } = timeSlice;
    const polynomial = this.#polynomial;
    const spanS = toS - fromS;
    let counted = intersection(this.#highStretches(a, fromS, toS), this.#highStretches(b, fromS, toS));
    if (counted !== WHOLE && (timeSlice.movesSideways(row, a) || timeSlice.movesSideways(other, b))) counted = WHOLE;
    // Negated, so that its peak is the closest approach.
    polynomial.setSquares(this.#gap, 3, -1);
    if (counted !== WHOLE && (timeSlice.movesVertically(row, a) || timeSlice.movesVertically(other, b))) {
      counted = union(counted, polynomial.stretchesFrom(-(this.#leastGapCm ** 2), 0, 1));
    }
    for (let stretch = 0; stretch < counted.length; stretch += 2) {
      const closest = polynomial.peakShare(counted[stretch], counted[stretch + 1]);
      const closestCm = this.#distanceAt(closest);
      if (closestCm < this.closestCm) {
        this.closestCm = closestCm;
        this.closestS = fromS + closest * spanS;
      }
      if (closestCm >= this.#limitCm) continue;
      const edges = polynomial.stretchesFrom(-(this.#limitCm ** 2), counted[stretch], counted[stretch + 1]);
      for (let edge = 0; edge < edges.length; edge += 2) {
        const share = polynomial.peakShare(edges[edge], edges[edge + 1]);
        const timeS = fromS + share * spanS;
        const positionCm = pieces.pointAt(a, pieces.shareAt(a, timeS));
        positionCm.x -= cubicAt(this.#gap, 0, share) / 2;
        positionCm.y -= cubicAt(this.#gap, 4, share) / 2;
        positionCm.z -= cubicAt(this.#gap, 8, share) / 2;
        const startS = fromS + edges[edge] * spanS;
        const endS = fromS + edges[edge + 1] * spanS;
        into.push({ row, other, startS, endS, timeS, distanceCm: this.#distanceAt(share), positionCm });
      }
    }
  }

  /** Computed from the difference vector, since the squared distance has lost half its precision. */
  #distanceAt(share: number): number {
    const gap = this.#gap;
    return Math.sqrt(cubicAt(gap, 0, share) ** 2 + cubicAt(gap, 4, share) ** 2 + cubicAt(gap, 8, share) ** 2);
  }

  /** The fractions of the interval between which a drone that does not move sideways is not near the ground. */
  #highStretches(at: number, fromS: number, toS: number): number[] {
    const { pieces, ground, navCm } = this.#timeSlice;
    const { values } = pieces;
    const groundCm = ground.heightCm(values[at + X], values[at + Y]);
    const awayCm = Math.abs(values[at + Z] - groundCm);
    const travelCm = travel(values, at + Z);
    if (awayCm - travelCm >= navCm) return WHOLE;
    if (awayCm + travelCm < navCm) return [];
    const from = pieces.shareAt(at, fromS);
    addPart(values, at + Z, from, pieces.shareAt(at, toS) - from, 1, this.#height.fill(0), 0);
    const [above, below] = [1, -1].map((sign) => {
      this.#polynomial.setCubic(this.#height, 0, sign);
      return this.#polynomial.stretchesFrom(sign * groundCm + navCm, 0, 1);
    });
    return union(above, below);
  }
}

function intersection(one: number[], other: number[]): number[] {
  if (one === WHOLE || other === WHOLE) return one === WHOLE ? other : one;
  const edges: number[] = [];
  for (let i = 0; i < one.length; i += 2) {
    for (let j = 0; j < other.length; j += 2) {
      const [from, to] = [Math.max(one[i], other[j]), Math.min(one[i + 1], other[j + 1])];
      if (from <= to) edges.push(from, to);
    }
  }
  return edges;
}

function union(one: number[], other: number[]): number[] {
  const edges: number[] = [];
  for (let i = 0, j = 0; i < one.length || j < other.length; ) {
    const isOne = j >= other.length || (i < one.length && one[i] <= other[j]);
    const from = isOne ? one[i++] : other[j++];
    const to = isOne ? one[i++] : other[j++];
    const last = edges.length - 1;
    if (last > 0 && from <= edges[last]) edges[last] = Math.max(edges[last], to);
    else edges.push(from, to);
  }
  return edges;
}
