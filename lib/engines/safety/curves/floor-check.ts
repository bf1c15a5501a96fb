import { HeightPyramid } from "#model/terrain/height-pyramid.ts";
import type { Ground } from "../ground.ts";
import type { FindingList } from "../results/finding-list.ts";
import { addPart, cubicAt, hullBottom, hullTop, PIECE_SIZE, type Pieces, travel, X, Y, Z } from "./pieces.ts";
import { Polynomial } from "./polynomial.ts";
import { TOLERANCE } from "./tolerances.ts";

/** Over a stretch of path this short, and of at most half a pixel, the terrain is taken to slope evenly. */
const STRIDE_CM = { least: 5, most: 100 };

/** Finds where a flight is lower above the ground than the floor. */
export class FloorCheck {
  readonly #findings: FindingList;
  readonly #ground: Ground;
  readonly #relief: HeightPyramid | undefined;
  readonly #floorM: number;
  readonly #floorCm: number;
  readonly #strideCm: number;
  readonly #pieces: Pieces;
  readonly #part = new Float64Array(12);
  readonly #polynomial = new Polynomial();
  #droneId = 0;

  constructor(findings: FindingList, ground: Ground, floorM: number, pieces: Pieces) {
    const { terrain } = ground;
    this.#findings = findings;
    this.#ground = ground;
    this.#relief = terrain && new HeightPyramid(terrain);
    this.#floorM = floorM;
    this.#floorCm = floorM * 100 - TOLERANCE.floor;
    this.#strideCm = terrain ? Math.max(STRIDE_CM.least, Math.min(terrain.pixelCm / 2, STRIDE_CM.most)) : Infinity;
    this.#pieces = pieces;
  }

  /** The pieces hold the drone's whole flight. */
  check(droneId: number): void {
    const { values, end } = this.#pieces;
    const { lowM = 0, highM = 0 } = this.#ground.terrain?.terrain ?? {};
    const clearCm = Math.max(lowM, highM, 0) * 100 + this.#floorCm;
    this.#droneId = droneId;
    for (let at = 0; at < end; at += PIECE_SIZE) {
      if (values[at + Z] - travel(values, at + Z) < clearCm) this.#checkPart(at, 0, 1);
    }
  }

  /** Bisects a part of a piece until it is clear of the ground below it, or one stride long. */
  #checkPart(at: number, from: number, to: number): void {
    const part = this.#part.fill(0);
    for (const axis of [X, Y, Z]) addPart(this.#pieces.values, at + axis, from, to - from, 1, part, axis - X);
    if (!this.#relief || travel(part, 0) + travel(part, 4) <= this.#strideCm) {
      this.#solve(at, from, to);
      return;
    }
    const [southM, northM] = [hullBottom(part, 0) / 100, hullTop(part, 0) / 100];
    const [westM, eastM] = [hullBottom(part, 4) / 100, hullTop(part, 4) / 100];
    const { highM } = this.#relief.within(southM, northM, westM, eastM);
    // Beyond the terrain's edge the ground is at the stage's level.
    if (hullBottom(part, 8) >= Math.max(highM, 0) * 100 + this.#floorCm) return;
    this.#checkPart(at, from, (from + to) / 2);
    this.#checkPart(at, (from + to) / 2, to);
  }

  #solve(at: number, from: number, to: number): void {
    const part = this.#part;
    const startCm = this.#ground.heightCm(part[0], part[4]);
    part[8] -= startCm;
    part[9] -= this.#ground.heightCm(cubicAt(part, 0, 1), cubicAt(part, 4, 1)) - startCm;
    if (hullBottom(part, 8) >= this.#floorCm) return;
    // Negated, so that its peak is the lowest point.
    this.#polynomial.setCubic(part, 8, -1);
    const edges = this.#polynomial.stretchesFrom(-this.#floorCm, 0, 1);
    for (let edge = 0; edge < edges.length; edge += 2) {
      const lowest = this.#polynomial.peakShare(edges[edge], edges[edge + 1]);
      const shares = [edges[edge], edges[edge + 1], lowest].map((share) => from + share * (to - from));
      const [startS, endS, timeS] = shares.map((share) => this.#pieces.timeAt(at, share));
      this.#findings.add({
        ...{ kind: "floor", droneIds: [this.#droneId], startS, endS, timeS, limit: this.#floorM },
        ...{ value: cubicAt(part, 8, lowest) / 100, positionCm: this.#pieces.pointAt(at, shares[2]) },
      });
    }
  }
}
