import type { Limits } from "#contract/limits/safety-limits.ts";
import { MAX_DRONES } from "#core/drones/columns.ts";
import { Encounters, type LegTraits, Moving } from "./encounters.ts";
import type { Place } from "./frame.ts";
import type { FrameReporter } from "./frame-reporter.ts";
import { HALF, LEG_WIDTH, LegGrid, MARGIN } from "./leg-grid.ts";

/** A sweep's work budget, in cells and neighbours visited. A dense show uses a tenth of it. */
const WORK = { base: 500_000, perDrone: 600 };
/** The closest pair is looked for a little beyond the last one, up to this many times the limit. */
const FARTHEST_REACH = 4;
const LEAST_REACH_CM = 10;

/** The broad phase: finds candidate pairs among drones that each fly a straight segment (a leg) in the same interval. */
export class PairSweep {
  readonly #air = new LegGrid();
  /** Those that stay near the ground and do not move sideways. Only the least gap applies among them. */
  readonly #low = new LegGrid();
  readonly #encounters: Encounters;
  /** The wide search in which each slot was last visited, since several cells share a slot. */
  readonly #visits = new Float64Array(2 * MAX_DRONES);
  readonly #reporter: FrameReporter;
  #doesLowMove = false;
  #search = 0;
  #workLeft = 0;
  /** The current search is for legs whose midpoints are within this radius, and whose half-length is at most this. */
  #radiusCm = 0;
  #longestHalfCm = 0;

  /** `syncKeys` is by id, as `Frame` has them. */
  constructor(reporter: FrameReporter, syncKeys: Float64Array) {
    this.#reporter = reporter;
    this.#encounters = new Encounters(reporter, syncKeys);
  }

  begin(limits: Limits, fromS: number, toS: number): void {
    this.#encounters.begin(limits, fromS, toS);
    this.#air.clear();
    this.#low.clear();
    this.#doesLowMove = false;
  }

  add(id: number, fromCm: Place, toCm: Place, traits: LegTraits): void {
    const { moving, groundCm, nearCm } = traits;
    const isLow =
      moving !== Moving.sideways && Math.abs(fromCm.z - groundCm) < nearCm && Math.abs(toCm.z - groundCm) < nearCm;
    this.#doesLowMove ||= isLow && moving !== Moving.not;
    this.#encounters.describe(id, traits);
    (isLow ? this.#low : this.#air).add(id, fromCm, toCm, traits.slipCm + traits.uncertaintyCm);
  }

  /** Reports the pairs and, if it runs out of work, the drones that it did not get to. */
  finish(): void {
    const encounters = this.#encounters;
    const air = this.#air;
    const low = this.#low;
    if (air.count === 0 && !this.#doesLowMove) return;
    const limitCm = Math.max(encounters.limitCm, LEAST_REACH_CM);
    const farthestCm = limitCm * FARTHEST_REACH;
    const wishCm = encounters.closestCm > 0 ? encounters.closestCm * 1.1 : air.count < 1000 ? farthestCm : 0;
    const reachCm = Math.max(limitCm, Math.min(wishCm, farthestCm));
    const before = this.#reporter.extremes.distance.value;
    encounters.closestCm = reachCm;
    this.#workLeft = WORK.base + WORK.perDrone * (air.count + low.count);
    if (air.count > 0) this.#searchAll(air, reachCm, low.count > 0);
    if (this.#doesLowMove) this.#searchAll(low, Math.max(encounters.leastGapCm, LEAST_REACH_CM), false);
    if (encounters.closestCm === reachCm && before === Number.POSITIVE_INFINITY) encounters.closestCm *= 2;
    encounters.closestCm = Math.max(encounters.closestCm, 1);
    encounters.report();
  }

  #searchAll(own: LegGrid, reachCm: number, isWithLow: boolean): void {
    const encounters = this.#encounters;
    const low = this.#low;
    const { usualHalfCm } = own;
    own.sort(reachCm + 2 * usualHalfCm);
    if (isWithLow) low.sort(own.cellCm);
    for (let row = 0; row < own.count; row++) {
      const at = row * LEG_WIDTH;
      const halfCm = own.legs[at + HALF];
      if (this.#workLeft > 0) {
        if (halfCm <= usualHalfCm) this.#searchNear(own, row, usualHalfCm);
        else this.#searchWide(own, row, own, reachCm + 2 * halfCm, halfCm);
        if (isWithLow && own.legs[at + 2] - halfCm - reachCm - low.longestHalfCm < low.highestCm) {
          const lowReachCm = encounters.movingOf(own.ids[row]) === Moving.sideways ? reachCm : encounters.leastGapCm;
          this.#searchWide(own, row, low, lowReachCm + halfCm + low.longestHalfCm, Number.POSITIVE_INFINITY);
        }
        encounters.close.endDrone();
      }
      if (this.#workLeft <= 0) encounters.leaveOut(own.ids[row]);
    }
  }

  /** Visits the rest of its own cell and half of the neighbouring cells, so that each pair is found once. */
  #searchNear(own: LegGrid, row: number, usualHalfCm: number): void {
    const { starts, mask, eastStride, upStride } = own;
    const slot = own.slots[row];
    this.#radiusCm = own.cellCm;
    this.#longestHalfCm = usualHalfCm;
    this.#scan(own, row, own, row + 1, starts[Math.min(slot + 1, mask) + 1], false);
    if (slot === mask) this.#scan(own, row, own, 0, starts[1], false);
    for (let line = 0; line < 4; line++) {
      const first = (slot - 1 + (line === 3 ? eastStride : upStride + (line - 1) * eastStride)) & mask;
      const end = starts[Math.min(first + 2, mask) + 1];
      if (starts[first] < end) this.#scan(own, row, own, starts[first], end, false);
      if (first + 2 > mask) this.#scan(own, row, own, 0, starts[first + 2 - mask], false);
    }
  }

  /** Every cell within `radiusCm`. Of two in one grid, the one with the longer leg finds the other. */
  #searchWide(own: LegGrid, row: number, grid: LegGrid, radiusCm: number, longestHalfCm: number): void {
    const { starts, cellCm } = grid;
    const cellOf = (axis: number, sign: number): number =>
      Math.floor((own.legs[row * LEG_WIDTH + axis] + sign * radiusCm) / cellCm);
    const search = ++this.#search;
    this.#radiusCm = radiusCm;
    this.#longestHalfCm = longestHalfCm;
    for (let up = cellOf(2, -1), top = cellOf(2, 1); up <= top; up++) {
      for (let east = cellOf(1, -1), eastmost = cellOf(1, 1); east <= eastmost; east++) {
        for (let north = cellOf(0, -1), northmost = cellOf(0, 1); north <= northmost; north++) {
          if (--this.#workLeft <= 0 || this.#encounters.close.isDroneClustered) return;
          const slot = grid.slotOf(north, east, up);
          if (starts[slot] === starts[slot + 1] || this.#visits[slot] === search) continue;
          this.#visits[slot] = search;
          this.#scan(own, row, grid, starts[slot], starts[slot + 1], grid === own);
        }
      }
    }
  }

  #scan(own: LegGrid, row: number, grid: LegGrid, first: number, end: number, breaksTies: boolean): void {
    const encounters = this.#encounters;
    if (encounters.close.isDroneClustered) return;
    const ownLegs = own.legs;
    const ownAt = row * LEG_WIDTH;
    const { legs } = grid;
    const x = ownLegs[ownAt];
    const y = ownLegs[ownAt + 1];
    const z = ownLegs[ownAt + 2];
    const radiusSquared = this.#radiusCm ** 2;
    const limitCm = encounters.limitCm + ownLegs[ownAt + MARGIN];
    let other = first;
    for (; other < end; other++) {
      const at = other * LEG_WIDTH;
      const dx = legs[at] - x;
      const dy = legs[at + 1] - y;
      const dz = legs[at + 2] - z;
      const apartSquared = dx * dx + dy * dy + dz * dz;
      if (apartSquared > radiusSquared) continue;
      // Neighbours mostly have similar velocities, so this lower bound on their distance rejects nearly all of them.
      const closing =
        dx * (legs[at + 3] - ownLegs[ownAt + 3]) +
        dy * (legs[at + 4] - ownLegs[ownAt + 4]) +
        dz * (legs[at + 5] - ownLegs[ownAt + 5]);
      const leastSquared = apartSquared - 2 * Math.abs(closing);
      if (leastSquared > encounters.closestCm ** 2 && leastSquared > (limitCm + legs[at + MARGIN]) ** 2) continue;
      const halfCm = legs[at + HALF];
      if (halfCm > this.#longestHalfCm || (breaksTies && halfCm === this.#longestHalfCm && other <= row)) continue;
      encounters.measure(own, row, grid, other);
      if (encounters.close.isDroneClustered) break;
    }
    this.#workLeft -= other - first;
  }
}
