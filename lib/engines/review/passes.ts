import type { Limits } from "#contract/limits/safety-limits.ts";
import { MAX_DRONES } from "#core/drones/columns.ts";
import { leastGapCm } from "../safety/ground.ts";
import { type Neighbours, nearestNeighbours } from "./nearest-neighbours.ts";
import type { Columns } from "./steps.ts";
import type { Track } from "./track.ts";

/** Within the limit of acceleration, a path bends away from a straight line of this length by centimetres. */
const LONGEST_SLICE_S = 0.5;
/** Of the distance limit. A show that is planned at the limit comes a little under it by noise alone. */
const TOO_CLOSE = 0.85;

/** Brings the drones' samples to common times, and finds each one's nearest neighbour in the slices between those. */
export class Passes {
  readonly #sliceS: number;
  readonly #slicesInStep: number;
  readonly #tracks: readonly Track[];
  /** Where each drone was at the end of each slice that is still to be searched, from `#next` on. */
  readonly #ends: Float32Array[] = [];
  /** By row. A pass that is further, and within no limit, is no news. */
  readonly #nearestAloftCm = new Float32Array(MAX_DRONES).fill(Number.POSITIVE_INFINITY);
  #before: Float32Array = new Float32Array();
  #next = 0;

  constructor(stepS: number, tracks: readonly Track[]) {
    this.#slicesInStep = Math.ceil(stepS / LONGEST_SLICE_S);
    this.#sliceS = stepS / this.#slicesInStep;
    this.#tracks = tracks;
  }

  /** The drone flew straight from `fromCm`, where it was at `fromS`, to its row of `positionsCm`. */
  addLeg(row: number, fromS: number, fromCm: Float32Array, toS: number, positionsCm: Float32Array): void {
    for (let slice = Math.max(this.#next, Math.ceil(fromS / this.#sliceS)); slice * this.#sliceS <= toS; slice++) {
      const share = toS > fromS ? (slice * this.#sliceS - fromS) / (toS - fromS) : 1;
      const end = this.#endOf(slice - this.#next);
      for (let axis = 0; axis < 3; axis++)
        end[row * 3 + axis] = fromCm[axis] + share * (positionsCm[row * 3 + axis] - fromCm[axis]);
    }
  }

  /** Fills in `nearestM` and `nearestId`. Call it for each step in turn, once its legs have been added. */
  search(step: number, { nearestM, nearestId }: Columns, limits: Limits): void {
    for (; this.#next <= step * this.#slicesInStep; this.#next++) {
      const end = this.#endOf(0);
      const found = nearestNeighbours(this.#before, end);
      for (let row = 0; row < nearestM.length; row++) {
        if (found.rows[row] < 0) continue;
        if (found.distancesCm[row] < Math.max(this.#nearestAloftCm[row], limits.minDistanceM * 100))
          this.#note(row, found, end, limits);
        if (found.distancesCm[row] / 100 >= nearestM[row]) continue;
        nearestM[row] = found.distancesCm[row] / 100;
        nearestId[row] = this.#tracks[found.rows[row]].record.id;
      }
      this.#before = end;
      this.#ends.shift();
    }
  }

  #note(row: number, { rows, distancesCm, shares }: Neighbours, end: Float32Array, limits: Limits): void {
    const { record } = this.#tracks[row];
    const distanceM = distancesCm[row] / 100;
    const ownCm = this.#flownHeightCm(row, end);
    const otherCm = this.#flownHeightCm(rows[row], end);
    const isTouching = distancesCm[row] < leastGapCm(limits) && (ownCm > 0 || otherCm > 0);
    const isAloft = isTouching || Math.min(ownCm, otherCm) > Math.max(0, limits.minNavAltitudeM * 100);
    const { nearest, tooClose } = record;
    const isNearest = !nearest || (isAloft === nearest.isAloft ? distanceM < nearest.distanceM : isAloft);
    const isTooClose = isTouching || (isAloft && distanceM < TOO_CLOSE * limits.minDistanceM);
    if (!isNearest && !isTooClose) return;
    const timeS = Math.max(0, (this.#next - 1 + shares[row]) * this.#sliceS);
    const pass = { otherId: this.#tracks[rows[row]].record.id, timeS, distanceM };
    if (isNearest && isAloft) this.#nearestAloftCm[row] = distancesCm[row];
    if (isNearest) record.nearest = { ...pass, isAloft };
    if (isTooClose && !(tooClose && tooClose.distanceM <= distanceM))
      record.tooClose = { ...pass, fromS: tooClose?.fromS ?? timeS };
  }

  /** 0 for a drone that is not flying. */
  #flownHeightCm(row: number, end: Float32Array): number {
    const { flight, standsAtCm } = this.#tracks[row];
    const upCm = Number.isNaN(end[row * 3]) ? this.#before[row * 3 + 2] : end[row * 3 + 2];
    return flight ? upCm - standsAtCm : 0;
  }

  #endOf(place: number): Float32Array {
    const length = this.#tracks.length * 3;
    const known = this.#ends[place];
    if (known?.length === length) return known;
    const end = new Float32Array(length).fill(Number.NaN);
    end.set(known ?? []);
    this.#ends[place] = end;
    return end;
  }
}
