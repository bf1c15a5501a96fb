// The encoder and each decoder run the same predictors, so only the residuals are sent. Each keeps every drone's last value
// and last delta, by row. Arithmetic wraps at the value's own width, which keeps it exact.
import { MAX_DRONES } from "#core/drones/columns.ts";
import {
  addBytes,
  bitsOfBytes,
  lanesOf,
  subtractBytes,
  unzigzag,
  unzigzagBytes,
  zigzag,
  zigzagBytes,
} from "./lanes.ts";
import type { RowChange } from "./rows.ts";

/** The version of the stream's codec. */
export const CODEC = 1;

/** How many drones are sampled to choose between zero-order and linear prediction. */
const ORDER_SAMPLES = 64;

/** What both predictors have in common. */
abstract class Predictor {
  readonly values: Int32Array;
  readonly steps: Int32Array;
  readonly #width: number;

  constructor(width: number) {
    this.#width = width;
    this.values = new Int32Array(MAX_DRONES * width);
    this.steps = new Int32Array(MAX_DRONES * width);
  }

  /** A drone that joins is predicted from zero. */
  rearrange(change: RowChange): void {
    change.apply(this.values, this.#width);
    change.apply(this.steps, this.#width);
  }

  /** Resets the velocity after a cut, or for a new drone: its last delta is not motion. */
  settle(change: RowChange | undefined, isCut: boolean): void {
    if (isCut) this.steps.fill(0);
    else change?.clearAdded(this.steps, this.#width);
  }

  reset(): void {
    this.values.fill(0);
    this.steps.fill(0);
  }

  differs(column: Int32Array, row: number): boolean {
    for (let i = row * this.#width; i < (row + 1) * this.#width; i++) if (column[i] !== this.values[i]) return true;
    return false;
  }
}

/** Errors of x, y and z as the lanes of four planes: the lowest byte of each, then the next, and so on. */
export class PositionErrors {
  readonly planes = Array.from({ length: 4 }, () => new Int32Array(MAX_DRONES));
  /** Whether the planes after the first hold anything. While they do not, they are all zero. */
  isWide = false;

  narrow(): void {
    if (this.isWide) for (const plane of this.planes.slice(1)) plane.fill(0);
    this.isWide = false;
  }

  /** Takes zigzag-coded errors. */
  set(index: number, x: number, y: number, z: number): void {
    this.planes[0][index] = lanesOf(x, y, z);
    if ((x | y | z) & ~0xff) this.#setWide(index, x, y, z);
  }

  /** Takes absolute values, as residuals against zero. */
  setAll(values: Int32Array, count: number): void {
    this.narrow();
    for (let i = 0; i < count; i++)
      this.set(i, zigzag(values[i * 3]), zigzag(values[i * 3 + 1]), zigzag(values[i * 3 + 2]));
  }

  /** The bits of an error above its lowest byte. */
  highBits(index: number, axis: number): number {
    const { planes } = this;
    const shift = axis * 8;
    return lanesOf(planes[1][index] >> shift, planes[2][index] >> shift, planes[3][index] >> shift) << 8;
  }

  #setWide(index: number, x: number, y: number, z: number): void {
    this.isWide = true;
    for (let byte = 1; byte < 4; byte++)
      this.planes[byte][index] = lanesOf(x >> (byte * 8), y >> (byte * 8), z >> (byte * 8));
  }
}

export class PositionPredictor extends Predictor {
  constructor() {
    super(3);
  }

  valuesBeforeSteps(count: number): Int32Array {
    return this.values.subarray(0, count * 3).map((value, i) => value - this.steps[i]);
  }

  /** Noise and sudden changes are predicted better without the last delta, and smooth motion with it. */
  prefersFirstOrder(positionsCm: Int32Array, rows: Uint16Array): boolean {
    let advantageBits = 0;
    for (let i = 0; i < rows.length; i += Math.ceil(rows.length / ORDER_SAMPLES)) {
      for (let at = rows[i] * 3; at < rows[i] * 3 + 3; at++) {
        const step = positionsCm[at] - this.values[at];
        advantageBits += Math.clz32(zigzag(step)) - Math.clz32(zigzag(step - this.steps[at]));
      }
    }
    return advantageBits > 0;
  }

  encode(positionsCm: Int32Array, rows: Uint16Array, isFirstOrder: boolean, errors: PositionErrors): void {
    const { values, steps } = this;
    const usedStep = isFirstOrder ? 0 : -1;
    errors.narrow();
    for (let i = 0; i < rows.length; i++) {
      const at = rows[i] * 3;
      const x = (positionsCm[at] - values[at]) | 0;
      const y = (positionsCm[at + 1] - values[at + 1]) | 0;
      const z = (positionsCm[at + 2] - values[at + 2]) | 0;
      errors.set(
        i,
        zigzag(x - (steps[at] & usedStep)),
        zigzag(y - (steps[at + 1] & usedStep)),
        zigzag(z - (steps[at + 2] & usedStep)),
      );
      steps[at] = x;
      steps[at + 1] = y;
      steps[at + 2] = z;
    }
    // Drones that are not in `rows` have not changed.
    values.set(positionsCm);
  }

  /** Also writes the new positions to `out`. */
  decode(errors: PositionErrors, rows: Uint16Array, isFirstOrder: boolean, out: Float32Array): void {
    const { values, steps } = this;
    const { isWide } = errors;
    const low = errors.planes[0];
    const usedStep = isFirstOrder ? 0 : -1;
    for (let i = 0; i < rows.length; i++) {
      const at = rows[i] * 3;
      let x = low[i] & 0xff;
      let y = (low[i] >> 8) & 0xff;
      let z = (low[i] >> 16) & 0xff;
      if (isWide) {
        x |= errors.highBits(i, 0);
        y |= errors.highBits(i, 1);
        z |= errors.highBits(i, 2);
      }
      steps[at] = x = (unzigzag(x) + (steps[at] & usedStep)) | 0;
      steps[at + 1] = y = (unzigzag(y) + (steps[at + 1] & usedStep)) | 0;
      steps[at + 2] = z = (unzigzag(z) + (steps[at + 2] & usedStep)) | 0;
      out[at] = values[at] = (values[at] + x) | 0;
      out[at + 1] = values[at + 1] = (values[at + 1] + y) | 0;
      out[at + 2] = values[at + 2] = (values[at + 2] + z) | 0;
    }
  }
}

/** A colour is one word, and its four bytes are computed together (SWAR), with no carry between them. */
export class ColorPredictor extends Predictor {
  constructor() {
    super(1);
  }

  /** Absolute colours, as residuals against zero. */
  static errorsOf(colors: Int32Array, count: number, errors: Int32Array): void {
    for (let i = 0; i < count; i++) errors[i] = zigzagBytes(colors[i]);
  }

  valuesBeforeSteps(count: number): Int32Array {
    return this.values.subarray(0, count).map((value, i) => subtractBytes(value, this.steps[i]));
  }

  prefersFirstOrder(colors: Int32Array, rows: Uint16Array): boolean {
    let advantageBits = 0;
    for (let i = 0; i < rows.length; i += Math.ceil(rows.length / ORDER_SAMPLES)) {
      const step = subtractBytes(colors[rows[i]], this.values[rows[i]]);
      advantageBits += bitsOfBytes(subtractBytes(step, this.steps[rows[i]])) - bitsOfBytes(step);
    }
    return advantageBits > 0;
  }

  encode(colors: Int32Array, rows: Uint16Array, isFirstOrder: boolean, errors: Int32Array): void {
    const { values, steps } = this;
    const usedStep = isFirstOrder ? 0 : -1;
    for (let i = 0; i < rows.length; i++) {
      const row = rows[i];
      const step = subtractBytes(colors[row], values[row]);
      errors[i] = zigzagBytes(subtractBytes(step, steps[row] & usedStep));
      steps[row] = step;
    }
    values.set(colors);
  }

  decode(errors: Int32Array, rows: Uint16Array, isFirstOrder: boolean): void {
    const { values, steps } = this;
    const usedStep = isFirstOrder ? 0 : -1;
    for (let i = 0; i < rows.length; i++) {
      const row = rows[i];
      const step = addBytes(unzigzagBytes(errors[i]), steps[row] & usedStep);
      steps[row] = step;
      values[row] = addBytes(values[row], step);
    }
  }
}
