import type { Encounter } from "./approach.ts";

/** A drone that is too close to this many at once starts a cluster, and any drone too close to a member joins it. */
const CLUSTER_NEIGHBOURS = 16;

/** The drones of one time slice that are so densely packed that they are reported as one finding (in the manual, a "crowd"). */
export class Cluster {
  /** 1 for a member, by row. */
  readonly has: Uint8Array;
  /** The closest encounter of a member, with the start and end of them all. */
  worst: Encounter | undefined;
  readonly #neighbours: Uint8Array;
  /** By row, the interval in which all its counted neighbours are too close at once. */
  readonly #sharedS: Float64Array;

  constructor(count: number) {
    this.has = new Uint8Array(count);
    this.#neighbours = new Uint8Array(count);
    this.#sharedS = new Float64Array(count * 2);
  }

  clear(): void {
    this.has.fill(0);
    this.#neighbours.fill(0);
    this.worst = undefined;
  }

  /** Once for each pair that is too close. */
  count({ row, other, startS, endS }: Encounter): void {
    this.#countFor(row, startS, endS);
    this.#countFor(other, startS, endS);
  }

  /** False if neither drone is a member. */
  absorb(encounter: Encounter): boolean {
    const { row, other, startS, endS, distanceCm } = encounter;
    if (!this.has[row] && !this.has[other]) return false;
    this.has[row] = this.has[other] = 1;
    const last = this.worst ?? encounter;
    const worst = distanceCm < last.distanceCm ? encounter : last;
    worst.startS = Math.min(last.startS, startS);
    worst.endS = Math.max(last.endS, endS);
    this.worst = worst;
    return true;
  }

  #countFor(row: number, startS: number, endS: number): void {
    if (this.has[row]) return;
    const sharedS = this.#sharedS;
    const isAtOnce = this.#neighbours[row] > 0 && startS <= sharedS[row * 2 + 1] && endS >= sharedS[row * 2];
    sharedS[row * 2] = isAtOnce ? Math.max(sharedS[row * 2], startS) : startS;
    sharedS[row * 2 + 1] = isAtOnce ? Math.min(sharedS[row * 2 + 1], endS) : endS;
    this.#neighbours[row] = isAtOnce ? this.#neighbours[row] + 1 : 1;
    if (this.#neighbours[row] >= CLUSTER_NEIGHBOURS) this.has[row] = 1;
  }
}
