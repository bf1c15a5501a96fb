import type { PackBuilder } from "#model/curves/pack-builder.ts";
import { FIRST_LED } from "#model/curves/segment.ts";
import { addThinnedCurve } from "../show-builder/thinned-curve.ts";

/** Integers per row: north, east, up, the packed colour, and its line in the file. */
const STRIDE = 5;
const COLOR = 3;
const LINE = 4;
/** Fixed-point scale. The largest position allowed still fits 32 bits. */
const STEPS_PER_CM = 100;

/** One drone's rows, at 28 bytes each: those of a long CSV are all held until its end. */
export class DroneRows {
  count = 0;
  #timesS = new Float64Array(8);
  #cells = new Int32Array(8 * STRIDE);

  /** `color` is 0xRRGGBB. */
  add(line: number, timeS: number, northCm: number, eastCm: number, upCm: number, color: number): void {
    if (this.count === this.#timesS.length) this.#grow();
    const at = this.count * STRIDE;
    this.#timesS[this.count++] = timeS;
    this.#cells[at] = Math.round(northCm * STEPS_PER_CM);
    this.#cells[at + 1] = Math.round(eastCm * STEPS_PER_CM);
    this.#cells[at + 2] = Math.round(upCm * STEPS_PER_CM);
    this.#cells[at + COLOR] = color;
    this.#cells[at + LINE] = line;
  }

  timeS(row: number): number {
    return this.#timesS[row];
  }

  line(row: number): number {
    return this.#cells[row * STRIDE + LINE];
  }

  areAlike(row: number, other: number): boolean {
    for (let cell = 0; cell < LINE; cell++) {
      if (this.#cells[row * STRIDE + cell] !== this.#cells[other * STRIDE + cell]) return false;
    }
    return true;
  }

  /** `order` lists rows by strictly ascending time. */
  addKeys(keys: Pick<PackBuilder, "addKey">, order: number[], hasColor: boolean): void {
    const cells = this.#cells;
    const timesS = new Float64Array(order.length);
    const values = new Float64Array(order.length);
    for (let i = 0; i < order.length; i++) timesS[i] = this.#timesS[order[i]];
    for (let axis = 0; axis < 3; axis++) {
      for (let i = 0; i < order.length; i++) values[i] = cells[order[i] * STRIDE + axis] / STEPS_PER_CM;
      addThinnedCurve(keys, axis, timesS, values);
    }
    for (let channel = 0; hasColor && channel < 3; channel++) {
      for (let i = 0; i < order.length; i++)
        values[i] = (cells[order[i] * STRIDE + COLOR] >> (16 - 8 * channel)) & 0xff;
      addThinnedCurve(keys, FIRST_LED + channel, timesS, values);
    }
  }

  #grow(): void {
    const timesS = new Float64Array(Math.ceil(this.count * 1.5));
    const cells = new Int32Array(timesS.length * STRIDE);
    timesS.set(this.#timesS);
    cells.set(this.#cells);
    this.#timesS = timesS;
    this.#cells = cells;
  }
}
