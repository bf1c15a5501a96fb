import { MAX_DRONES } from "#core/drones/columns.ts";
import type { Place } from "./frame.ts";

/**
 * A leg's layout, in centimetres: its midpoint (north, east, up), half its displacement (the same), its position
 * uncertainty, and the radius of its bounding sphere.
 */
export const LEG_WIDTH = 8;
export const MARGIN = 6;
export const HALF = 7;
const MOST_SLOTS = 2 * MAX_DRONES;

/** A spatial hash of the legs of one interval, by their midpoints. */
export class LegGrid {
  count = 0;
  /** After `sort`, in the order of their slots. */
  readonly legs = new Float64Array(MAX_DRONES * LEG_WIDTH);
  readonly ids = new Uint16Array(MAX_DRONES);
  readonly slots = new Int32Array(MAX_DRONES);
  /** Where each slot's legs start. Cells that are neighbours to the north have neighbouring slots. */
  readonly starts = new Int32Array(MOST_SLOTS + 2);
  /** The number of slots, less one. */
  mask = 0;
  eastStride = 0;
  upStride = 0;
  cellCm = 1;
  highestCm = 0;
  longestHalfCm = 0;
  readonly #added = new Float64Array(MAX_DRONES * LEG_WIDTH);
  readonly #addedIds = new Uint16Array(MAX_DRONES);
  readonly #addedSlots = new Int32Array(MAX_DRONES);
  #sumOfHalvesCm = 0;

  /** The half-length of the longest leg, outliers aside. */
  get usualHalfCm(): number {
    return Math.min(this.longestHalfCm, (2.5 * this.#sumOfHalvesCm) / Math.max(1, this.count)) + 0.01;
  }

  clear(): void {
    this.count = this.#sumOfHalvesCm = this.longestHalfCm = 0;
    this.highestCm = Number.NEGATIVE_INFINITY;
  }

  add(id: number, from: Place, to: Place, marginCm: number): void {
    const added = this.#added;
    const at = this.count * LEG_WIDTH;
    const northCm = (to.x - from.x) / 2;
    const eastCm = (to.y - from.y) / 2;
    const upCm = (to.z - from.z) / 2;
    const halfCm = Math.sqrt(northCm * northCm + eastCm * eastCm + upCm * upCm) + marginCm;
    added[at] = (from.x + to.x) / 2;
    added[at + 1] = (from.y + to.y) / 2;
    added[at + 2] = (from.z + to.z) / 2;
    added[at + 3] = northCm;
    added[at + 4] = eastCm;
    added[at + 5] = upCm;
    added[at + MARGIN] = marginCm;
    added[at + HALF] = halfCm;
    this.#addedIds[this.count++] = id;
    this.#sumOfHalvesCm += halfCm;
    if (halfCm > this.longestHalfCm) this.longestHalfCm = halfCm;
    if (from.z > this.highestCm) this.highestCm = from.z;
    if (to.z > this.highestCm) this.highestCm = to.z;
  }

  sort(cellCm: number): void {
    const { count, starts, legs } = this;
    const added = this.#added;
    const slots = this.#addedSlots;
    const size = Math.max(512, 2 ** Math.ceil(Math.log2(2 * count + 1e-9) - 1e-6));
    this.cellCm = cellCm;
    this.mask = size - 1;
    this.eastStride = Math.round(Math.sqrt(size) * 0.7) | 1;
    this.upStride = Math.round(size * 0.381) | 1;
    starts.fill(0, 0, size + 2);
    for (let row = 0, at = 0; row < count; row++, at += LEG_WIDTH) {
      slots[row] = this.#slotAt(added[at], added[at + 1], added[at + 2]);
      starts[slots[row] + 2]++;
    }
    for (let slot = 2, sum = 0; slot < size + 2; slot++) {
      sum += starts[slot];
      starts[slot] = sum;
    }
    for (let row = 0; row < count; row++) {
      const place = starts[slots[row] + 1]++;
      this.slots[place] = slots[row];
      this.ids[place] = this.#addedIds[row];
      for (let i = 0; i < LEG_WIDTH; i++) legs[place * LEG_WIDTH + i] = added[row * LEG_WIDTH + i];
    }
  }

  #slotAt(xCm: number, yCm: number, zCm: number): number {
    const { cellCm } = this;
    return this.slotOf(Math.floor(xCm / cellCm), Math.floor(yCm / cellCm), Math.floor(zCm / cellCm));
  }

  slotOf(north: number, east: number, up: number): number {
    return ((north | 0) + Math.imul(east, this.eastStride) + Math.imul(up, this.upStride)) & this.mask;
  }
}
