import { MAX_DRONES } from "../../columns/columns.ts";

/** A leg is its middle (north, east, up), half of its way (the same), and its doubt, all in centimetres. */
export const LEG_WIDTH = 7;
const MOST_SLOTS = 2 * MAX_DRONES;

/** The straight legs that drones fly in one span of time, hashed by their middles. */
export class LegGrid {
  count = 0;
  /** After `sort`, in the order of their slots. */
  readonly legs = new Float64Array(MAX_DRONES * LEG_WIDTH);
  readonly ids = new Uint16Array(MAX_DRONES);
  /** Where each slot's legs start. Cells that are neighbours to the north have neighbouring slots. */
  readonly starts = new Int32Array(MOST_SLOTS + 2);
  /** The number of slots, less one. */
  mask = 0;
  eastStride = 0;
  upStride = 0;
  cellCm = 1;
  highestCm = 0;
  readonly #added = new Float64Array(MAX_DRONES * LEG_WIDTH);
  readonly #addedIds = new Uint16Array(MAX_DRONES);
  readonly #slots = new Int32Array(MAX_DRONES);
  #sumOfHalvesCm = 0;
  #longestHalfCm = 0;

  get longestHalfCm(): number {
    return this.#longestHalfCm;
  }

  /** Half of the longest leg that is not far longer than most. */
  get usualHalfCm(): number {
    return Math.min(this.#longestHalfCm, (2.5 * this.#sumOfHalvesCm) / Math.max(1, this.count)) + 0.01;
  }

  clear(): void {
    this.count = this.#sumOfHalvesCm = this.#longestHalfCm = 0;
    this.highestCm = Number.NEGATIVE_INFINITY;
  }

  add(id: number, fromCm: Float64Array, toCm: Float64Array, doubtCm: number): void {
    const at = this.count * LEG_WIDTH;
    for (let axis = 0; axis < 3; axis++) {
      this.#added[at + axis] = (fromCm[axis] + toCm[axis]) / 2;
      this.#added[at + 3 + axis] = (toCm[axis] - fromCm[axis]) / 2;
    }
    this.#added[at + 6] = doubtCm;
    this.#addedIds[this.count++] = id;
    const halfCm = halfOf(this.#added, at);
    this.#sumOfHalvesCm += halfCm;
    this.#longestHalfCm = Math.max(this.#longestHalfCm, halfCm);
    this.highestCm = Math.max(this.highestCm, fromCm[2], toCm[2]);
  }

  sort(cellCm: number): void {
    const { count, starts, legs } = this;
    const added = this.#added;
    const slots = this.#slots;
    const size = Math.max(512, 2 ** Math.ceil(Math.log2(2 * count + 1e-9) - 1e-6));
    this.cellCm = cellCm;
    this.mask = size - 1;
    this.eastStride = Math.round(Math.sqrt(size) * 0.7) | 1;
    this.upStride = Math.round(size * 0.381) | 1;
    starts.fill(0, 0, size + 2);
    for (let row = 0, at = 0; row < count; row++, at += LEG_WIDTH) {
      slots[row] = this.slotAt(added[at], added[at + 1], added[at + 2]);
      starts[slots[row] + 2]++;
    }
    for (let slot = 2; slot < size + 2; slot++) starts[slot] += starts[slot - 1];
    for (let row = 0; row < count; row++) {
      const place = starts[slots[row] + 1]++;
      this.ids[place] = this.#addedIds[row];
      for (let i = 0; i < LEG_WIDTH; i++) legs[place * LEG_WIDTH + i] = added[row * LEG_WIDTH + i];
    }
  }

  slotAt(xCm: number, yCm: number, zCm: number): number {
    const { cellCm } = this;
    return this.slotOf(Math.floor(xCm / cellCm), Math.floor(yCm / cellCm), Math.floor(zCm / cellCm));
  }

  slotOf(north: number, east: number, up: number): number {
    return ((north | 0) + Math.imul(east, this.eastStride) + Math.imul(up, this.upStride)) & this.mask;
  }
}

export function halfOf(legs: Float64Array, at: number): number {
  return Math.sqrt(legs[at + 3] * legs[at + 3] + legs[at + 4] * legs[at + 4] + legs[at + 5] * legs[at + 5]);
}
