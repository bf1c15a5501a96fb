import { MAX_DRONES } from "../../columns/columns.ts";
import type { Limits } from "../limits.ts";
import { type ClosePair, ClosePairs } from "./close-pairs.ts";
import { type Place, ROUNDING_CM } from "./frame.ts";
import { DOUBT, HALF, LEG_WIDTH, LegGrid } from "./leg-grid.ts";
import { setExtreme, type Tally } from "./tally.ts";

/** A sweep may look at this many cells and neighbours, and so many more for each drone. A dense show takes a tenth. */
const WORK = { base: 500_000, perDrone: 600 };
/** The closest pair is looked for a little beyond the last one, up to this many times the limit. */
const FARTHEST_REACH = 4;
/** However doubtful the times, a pair that is inside the limit by this share of it is reported. */
const MOST_DOUBT = 0.2;

/** Finds the closest approaches of drones that each fly a straight leg in the same span of time. */
export class PairSweep {
  readonly #air = new LegGrid();
  /** Those that stay below the navigation altitude. They are exempt among themselves, so a parked grid costs little. */
  readonly #ground = new LegGrid();
  readonly #close = new ClosePairs();
  readonly #pair: ClosePair = { id: 0, otherId: 0, timeS: 0, distanceM: 0, x: 0, y: 0, z: 0 };
  /** The wide search in which each slot was last visited, since several cells share a slot. */
  readonly #visits = new Float64Array(2 * MAX_DRONES);
  readonly #tally: Tally;
  readonly #rhythms: Float64Array;
  #search = 0;
  #limitCm = 0;
  #navCm = 0;
  #fromS = 0;
  #toS = 0;
  #closestCm = 0;
  #workLeft = 0;
  /** The present search is for legs with their middles within this radius, and with at most this half. */
  #radiusCm = 0;
  #longestHalfCm = 0;

  /** `rhythms` is by id. Two drones with the same one are in step, so the gap between them is not in doubt. */
  constructor(tally: Tally, rhythms: Float64Array) {
    this.#rhythms = rhythms;
    this.#tally = tally;
  }

  begin({ minDistanceM, minNavAltitudeM }: Limits, fromS: number, toS: number): void {
    this.#limitCm = minDistanceM * 100;
    this.#navCm = minNavAltitudeM * 100;
    this.#fromS = fromS;
    this.#toS = toS;
    this.#air.clear();
    this.#ground.clear();
  }

  /** `doubtCm` is how far ahead or behind the drone may really have been, for all that its sample times tell. */
  add(id: number, fromCm: Place, toCm: Place, doubtCm: number): void {
    const grid = fromCm.z < this.#navCm && toCm.z < this.#navCm ? this.#ground : this.#air;
    grid.add(id, fromCm, toCm, Math.min(doubtCm, this.#limitCm * MOST_DOUBT));
  }

  /** Reports the pairs, and returns false if it ran out of work first. */
  finish(): boolean {
    const air = this.#air;
    const ground = this.#ground;
    if (air.count === 0) return true;
    const farthestCm = Math.max(this.#limitCm, 10) * FARTHEST_REACH;
    const wishCm = this.#closestCm > 0 ? this.#closestCm * 1.1 : air.count < 1000 ? farthestCm : 0;
    const reachCm = Math.max(this.#limitCm, 10, Math.min(wishCm, farthestCm));
    const { usualHalfCm } = air;
    air.sort(reachCm + 2 * usualHalfCm);
    if (ground.count > 0) ground.sort(air.cellCm);
    this.#closestCm = reachCm;
    this.#workLeft = WORK.base + WORK.perDrone * (air.count + ground.count);
    const before = this.#tally.extremes.distance.value;
    for (let row = 0; row < air.count && this.#workLeft > 0; row++) {
      const at = row * LEG_WIDTH;
      const halfCm = air.legs[at + HALF];
      if (halfCm <= usualHalfCm) this.#searchNear(row, usualHalfCm);
      else this.#searchWide(row, air, reachCm + 2 * halfCm, halfCm);
      if (air.legs[at + 2] - halfCm - reachCm < ground.highestCm)
        this.#searchWide(row, ground, reachCm + halfCm + ground.longestHalfCm, Number.POSITIVE_INFINITY);
      this.#close.endDrone();
    }
    if (this.#closestCm === reachCm && before === Number.POSITIVE_INFINITY) this.#closestCm *= 2;
    this.#closestCm = Math.max(this.#closestCm, 1);
    this.#close.report(this.#tally);
    return this.#workLeft > 0;
  }

  /** The rest of its own cell and half of the cells around it: the other half find this drone. */
  #searchNear(row: number, usualHalfCm: number): void {
    const air = this.#air;
    const { starts, mask, eastStride, upStride } = air;
    const slot = air.slots[row];
    this.#radiusCm = air.cellCm;
    this.#longestHalfCm = usualHalfCm;
    this.#scan(row, air, row + 1, starts[Math.min(slot + 1, mask) + 1], false);
    if (slot === mask) this.#scan(row, air, 0, starts[1], false);
    for (let line = 0; line < 4; line++) {
      const first = (slot - 1 + (line === 3 ? eastStride : upStride + (line - 1) * eastStride)) & mask;
      const end = starts[Math.min(first + 2, mask) + 1];
      if (starts[first] < end) this.#scan(row, air, starts[first], end, false);
      if (first + 2 > mask) this.#scan(row, air, 0, starts[first + 2 - mask], false);
    }
  }

  /** Every cell within `radiusCm`. Of two in the air, the one with the longer leg finds the other. */
  #searchWide(row: number, grid: LegGrid, radiusCm: number, longestHalfCm: number): void {
    const { legs } = this.#air;
    const { starts, cellCm } = grid;
    const cellOf = (axis: number, sign: number): number =>
      Math.floor((legs[row * LEG_WIDTH + axis] + sign * radiusCm) / cellCm);
    const search = ++this.#search;
    this.#radiusCm = radiusCm;
    this.#longestHalfCm = longestHalfCm;
    for (let up = cellOf(2, -1), top = cellOf(2, 1); up <= top; up++) {
      for (let east = cellOf(1, -1), eastmost = cellOf(1, 1); east <= eastmost; east++) {
        for (let north = cellOf(0, -1), northmost = cellOf(0, 1); north <= northmost; north++) {
          if (--this.#workLeft <= 0 || this.#close.isDroneCrowded) return;
          const slot = grid.slotOf(north, east, up);
          if (starts[slot] === starts[slot + 1] || this.#visits[slot] === search) continue;
          this.#visits[slot] = search;
          this.#scan(row, grid, starts[slot], starts[slot + 1], grid === this.#air);
        }
      }
    }
  }

  #scan(row: number, grid: LegGrid, first: number, end: number, breaksTies: boolean): void {
    if (this.#close.isDroneCrowded) return;
    const own = this.#air.legs;
    const { legs } = grid;
    const x = own[row * LEG_WIDTH];
    const y = own[row * LEG_WIDTH + 1];
    const z = own[row * LEG_WIDTH + 2];
    const radiusSquared = this.#radiusCm ** 2;
    let other = first;
    for (; other < end; other++) {
      const at = other * LEG_WIDTH;
      const dx = legs[at] - x;
      const dy = legs[at + 1] - y;
      const dz = legs[at + 2] - z;
      const apartSquared = dx * dx + dy * dy + dz * dz;
      if (apartSquared > radiusSquared) continue;
      // Neighbours mostly fly alike, so this bound on their closest approach spares nearly all of them the measuring.
      const closing =
        dx * (legs[at + 3] - own[row * LEG_WIDTH + 3]) +
        dy * (legs[at + 4] - own[row * LEG_WIDTH + 4]) +
        dz * (legs[at + 5] - own[row * LEG_WIDTH + 5]);
      const leastSquared = apartSquared - 2 * Math.abs(closing);
      if (leastSquared > this.#closestCm ** 2 && leastSquared > this.#limitCm ** 2) continue;
      const halfCm = legs[at + HALF];
      if (halfCm > this.#longestHalfCm || (breaksTies && halfCm === this.#longestHalfCm && other <= row)) continue;
      this.#measure(row, grid, other);
      if (this.#close.isDroneCrowded) break;
    }
    this.#workLeft -= other - first;
  }

  /** Time runs from -1 to 1 over the legs. */
  #measure(row: number, grid: LegGrid, other: number): void {
    const a = this.#air.legs;
    const b = grid.legs;
    const i = row * LEG_WIDTH;
    const j = other * LEG_WIDTH;
    const x = b[j] - a[i];
    const y = b[j + 1] - a[i + 1];
    const z = b[j + 2] - a[i + 2];
    const vx = b[j + 3] - a[i + 3];
    const vy = b[j + 4] - a[i + 4];
    const vz = b[j + 5] - a[i + 5];
    const closing = vx * vx + vy * vy + vz * vz;
    let when = closing > 1e-9 ? Math.max(-1, Math.min(1, -(x * vx + y * vy + z * vz) / closing)) : 1;
    let distanceCm = Math.sqrt((x + vx * when) ** 2 + (y + vy * when) ** 2 + (z + vz * when) ** 2);
    if (distanceCm >= this.#closestCm && distanceCm >= this.#limitCm) return;

    const navCm = this.#navCm;
    if (a[i + 2] + a[i + 5] * when < navCm && b[j + 2] + b[j + 5] * when < navCm) {
      // Exempt at their closest, so what counts is the nearest moment at which either passes the altitude.
      distanceCm = Number.POSITIVE_INFINITY;
      for (let side = 0; side < 2; side++) {
        const pass = side === 0 ? (navCm - a[i + 2]) / a[i + 5] : (navCm - b[j + 2]) / b[j + 5];
        const thenCm = Math.sqrt((x + vx * pass) ** 2 + (y + vy * pass) ** 2 + (z + vz * pass) ** 2);
        if (!(Math.abs(pass) <= 1 + 1e-9 && thenCm < distanceCm)) continue;
        when = pass;
        distanceCm = thenCm;
      }
    }

    const timeS = this.#fromS + ((when + 1) / 2) * (this.#toS - this.#fromS);
    const id = this.#air.ids[row];
    const otherId = grid.ids[other];
    const { distance } = this.#tally.extremes;
    if (distanceCm < this.#closestCm) {
      this.#closestCm = distanceCm;
      if (distanceCm / 100 < distance.value)
        setExtreme(distance, distanceCm / 100, timeS, Math.min(id, otherId), Math.max(id, otherId));
    }
    if (distanceCm + ROUNDING_CM >= this.#limitCm) return;
    const northCm = x + vx * when;
    const eastCm = y + vy * when;
    const upCm = z + vz * when;
    if (this.#rhythms[id] !== this.#rhythms[otherId]) {
      const widestCm = Math.max(widestGapCm(a, i, northCm, eastCm, upCm), widestGapCm(b, j, northCm, eastCm, upCm));
      if (widestCm + ROUNDING_CM >= this.#limitCm) return;
    }
    const pair = this.#pair;
    pair.id = id;
    pair.otherId = otherId;
    pair.timeS = timeS;
    pair.distanceM = distanceCm / 100;
    pair.x = a[i] + a[i + 3] * when + northCm / 2;
    pair.y = a[i + 1] + a[i + 4] * when + eastCm / 2;
    pair.z = a[i + 2] + a[i + 5] * when + upCm / 2;
    this.#close.add(pair);
  }
}

/** How wide a gap may really be. A wrong time moves a drone along its way, so a gap across it is hardly in doubt. */
function widestGapCm(legs: Float64Array, at: number, northCm: number, eastCm: number, upCm: number): number {
  const doubtCm = legs[at + DOUBT];
  const halfCm = legs[at + HALF];
  const gapSquared = northCm * northCm + eastCm * eastCm + upCm * upCm;
  if (halfCm < ROUNDING_CM) return Math.sqrt(gapSquared) + doubtCm;
  const alongCm = Math.abs(northCm * legs[at + 3] + eastCm * legs[at + 4] + upCm * legs[at + 5]) / halfCm;
  return Math.sqrt(gapSquared + 2 * alongCm * doubtCm + doubtCm * doubtCm);
}
