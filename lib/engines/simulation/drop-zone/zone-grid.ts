import { type Box, emptyBox, widen } from "./fall-table.ts";

const SIDE = 512;
const STRIDE = SIDE + 1;
const FINEST_CELL_M = 0.25;

/** Turns the grid into its summed-area table. */
export function accumulate(values: Int32Array, stride: number): Int32Array {
  for (let at = 0; at < values.length; at++) if (at % stride > 0) values[at] += values[at - 1];
  for (let at = stride; at < values.length; at++) values[at] += values[at - stride];
  return values;
}

export interface Zone {
  southM: number;
  westM: number;
  cellM: number;
  rows: number;
  columns: number;
  cells: Uint8Array;
}

/** A union of boxes as a 2D difference array, so that a box's size costs nothing. Cells double until all fit. */
export class ZoneGrid {
  #corners = new Int32Array(STRIDE * STRIDE);
  #cellM = FINEST_CELL_M;
  #southM = 0;
  #westM = 0;
  readonly #bounds = emptyBox();

  add(boxM: Box): void {
    const bounds = this.#bounds;
    widen(bounds, boxM[0], boxM[1], boxM[2], boxM[3]);
    const sideM = SIDE * this.#cellM;
    const isBefore = bounds[0] < this.#southM || bounds[2] < this.#westM;
    if (isBefore || bounds[1] >= this.#southM + sideM || bounds[3] >= this.#westM + sideM) this.#refit();
    this.#mark(boxM[0], boxM[1], boxM[2], boxM[3]);
  }

  finish(): Zone {
    const cellM = this.#cellM;
    if (this.#bounds[0] === Infinity)
      return { southM: 0, westM: 0, cellM, rows: 0, columns: 0, cells: new Uint8Array() };
    const [south, north, west, east] = this.#bounds.map((m, side) =>
      Math.floor((m - (side < 2 ? this.#southM : this.#westM)) / cellM),
    );
    const counts = accumulate(this.#corners.slice(), STRIDE);
    const [rows, columns] = [north - south + 1, east - west + 1];
    const cells = new Uint8Array(rows * columns).map((_, at) =>
      counts[(south + Math.floor(at / columns)) * STRIDE + west + (at % columns)] ? 1 : 0,
    );
    return { southM: this.#southM + south * cellM, westM: this.#westM + west * cellM, cellM, rows, columns, cells };
  }

  #mark(southM: number, northM: number, westM: number, eastM: number): void {
    const from = Math.floor((southM - this.#southM) / this.#cellM) * STRIDE;
    const to = (Math.floor((northM - this.#southM) / this.#cellM) + 1) * STRIDE;
    const left = Math.floor((westM - this.#westM) / this.#cellM);
    const right = Math.floor((eastM - this.#westM) / this.#cellM) + 1;
    this.#corners[from + left]++;
    this.#corners[from + right]--;
    this.#corners[to + left]--;
    this.#corners[to + right]++;
  }

  #refit(): void {
    const counts = accumulate(this.#corners, STRIDE);
    const [southM, westM, cellM] = [this.#southM, this.#westM, this.#cellM];
    const [south, north, west, east] = this.#bounds;
    while (Math.max(north - south, east - west) > 0.8 * SIDE * this.#cellM) this.#cellM *= 2;
    this.#southM = (Math.round((south + north) / 2 / this.#cellM) - SIDE / 2) * this.#cellM;
    this.#westM = (Math.round((west + east) / 2 / this.#cellM) - SIDE / 2) * this.#cellM;
    this.#corners = new Int32Array(STRIDE * STRIDE);
    for (let at = 0; at < counts.length; at++) {
      if (counts[at] === 0) continue;
      const [x, y] = [southM + (Math.floor(at / STRIDE) + 0.5) * cellM, westM + ((at % STRIDE) + 0.5) * cellM];
      this.#mark(x, x, y, y);
    }
  }
}
