import type { Section } from "#model/curves/section-pack.ts";
import type { Ground } from "../ground.ts";
import { Excursions, SIDEWAYS, VERTICAL } from "./excursions.ts";
import {
  chordDeviation,
  cubicAt,
  hullBottom,
  hullTop,
  IS_STRAIGHT,
  PIECE_SIZE,
  Pieces,
  travel,
  X,
  Y,
  Z,
} from "./pieces.ts";

/** A capsule bounds a drone's path in a time slice: start, end, radius about that line, and activity. */
export const CAPSULE_SIZE = 8;
export const RADIUS = 6;
export const ACTIVITY = 7;

/** The first two stay near the ground and do not move sideways, so the ground rule exempts any pair of them. */
export const Activity = { parked: 0, lowAndVertical: 1, other: 2 } as const;

/** Less than this is the noise of floating point. */
const LEAST_TRAVEL_CM = 1e-3;

/** Every drone's flight through one short stretch of time. Drones are known by their rows. */
export class TimeSlice {
  readonly pieces: Pieces;
  /** Where each drone's pieces begin. */
  readonly starts: Uint32Array;
  readonly capsules: Float64Array;
  meanRadiusCm = 0;
  /** Nothing moves from the time slice's start until then. */
  stillUntilS = 0;
  readonly ground: Ground;
  /** A drone exactly at the navigation altitude is not under it, whatever float noise says. */
  readonly navCm: number;
  readonly sections: Section[];
  readonly #excursions: Excursions;

  constructor(sections: Section[], pieces: Pieces, ground: Ground, minNavAltitudeM: number) {
    this.ground = ground;
    this.navCm = minNavAltitudeM * 100 - 1e-9;
    this.#excursions = new Excursions(sections, new Pieces(pieces.durationS, pieces.motion), ground);
    this.sections = sections;
    this.pieces = pieces;
    this.starts = new Uint32Array(sections.length + 1);
    this.capsules = new Float64Array(sections.length * CAPSULE_SIZE);
  }

  /** False if it gave up, at more than `mostPieces`. */
  load(fromS: number, toS: number, mostPieces: number): boolean {
    const { pieces } = this;
    const count = this.sections.length;
    let radiusCm = 0;
    pieces.end = 0;
    this.#excursions.setSlice(fromS, toS);
    this.stillUntilS = Number.POSITIVE_INFINITY;
    for (let row = 0; row < count; row++) {
      pieces.add(this.sections[row], fromS, toS);
      if (pieces.end > mostPieces * PIECE_SIZE) return false;
      this.starts[row + 1] = pieces.end;
      this.stillUntilS = Math.min(this.stillUntilS, pieces.stillUntilS);
      this.#fitCapsule(row, fromS, toS);
      this.capsules[row * CAPSULE_SIZE + ACTIVITY] = this.#activityOf(row);
      radiusCm += this.capsules[row * CAPSULE_SIZE + RADIUS];
    }
    this.meanRadiusCm = radiusCm / count;
    return true;
  }

  /** In one of its pieces. */
  movesSideways(row: number, at: number): boolean {
    const { values } = this.pieces;
    return travel(values, at + X) + travel(values, at + Y) > LEAST_TRAVEL_CM && this.#excursions.moves(row, SIDEWAYS);
  }

  movesVertically(row: number, at: number): boolean {
    return travel(this.pieces.values, at + Z) > LEAST_TRAVEL_CM && this.#excursions.moves(row, VERTICAL);
  }

  #activityOf(row: number): number {
    const { values, end } = this.pieces;
    const first = this.starts[row];
    const groundCm = this.ground.heightCm(values[first + X], values[first + Y]);
    if (Math.abs(values[first + Z] - groundCm) >= this.navCm) return Activity.other;
    let activity: number = Activity.parked;
    for (let at = first; at < end; at += PIECE_SIZE) {
      const farthestCm = Math.max(hullTop(values, at + Z) - groundCm, groundCm - hullBottom(values, at + Z));
      if (farthestCm >= this.navCm || this.movesSideways(row, at)) return Activity.other;
      if (this.movesVertically(row, at)) activity = Activity.lowAndVertical;
    }
    return activity;
  }

  #fitCapsule(row: number, fromS: number, toS: number): void {
    const { values, end } = this.pieces;
    const { capsules } = this;
    const first = this.starts[row];
    const capsule = row * CAPSULE_SIZE;
    for (let axis = 0; axis < 3; axis++) {
      capsules[capsule + axis] = values[first + X + axis * 4];
      capsules[capsule + 3 + axis] = cubicAt(values, end - PIECE_SIZE + X + axis * 4, 1);
    }
    const x = capsules[capsule];
    const y = capsules[capsule + 1];
    const z = capsules[capsule + 2];
    const northCm = capsules[capsule + 3] - x;
    const eastCm = capsules[capsule + 4] - y;
    const upCm = capsules[capsule + 5] - z;
    let radiusCm = 0;
    for (let at = first; at < end; at += PIECE_SIZE) {
      const from = toS > fromS ? (values[at] - fromS) / (toS - fromS) : 0;
      const to = toS > fromS ? (values[at + 1] - fromS) / (toS - fromS) : 0;
      const early =
        (values[at + X] - x - from * northCm) ** 2 +
        (values[at + Y] - y - from * eastCm) ** 2 +
        (values[at + Z] - z - from * upCm) ** 2;
      const late =
        (cubicAt(values, at + X, 1) - x - to * northCm) ** 2 +
        (cubicAt(values, at + Y, 1) - y - to * eastCm) ** 2 +
        (cubicAt(values, at + Z, 1) - z - to * upCm) ** 2;
      const bulgeCm = values[at + IS_STRAIGHT] === 1 ? 0 : chordDeviation(values, at + X);
      radiusCm = Math.max(radiusCm, Math.sqrt(Math.max(early, late)) + bulgeCm);
    }
    capsules[capsule + RADIUS] = radiusCm;
  }
}

/** The minimum squared length of a vector that changes linearly by `d`. */
export function leastSquare(x: number, y: number, z: number, dx: number, dy: number, dz: number): number {
  const closing = -(x * dx + y * dy + z * dz);
  const square = x * x + y * y + z * z;
  if (closing <= 0) return square;
  const change = dx * dx + dy * dy + dz * dz;
  return Math.max(closing >= change ? square - 2 * closing + change : square - (closing * closing) / change, 0);
}
