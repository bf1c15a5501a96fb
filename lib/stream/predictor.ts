import { MAX_DRONES } from "../columns/columns.ts";

/** The version of the stream's codec. */
export const CODEC = 1;
/** x, y and z come first, then red, green, blue and brightness. */
export const POSITION_PLANES = 3;
export const COLOR_PLANES = 4;

/** How many drones are looked at to choose a plane's order. */
const ORDER_SAMPLES = 64;

/** One plane of an interleaved column: the drone at index i has its value at `i * stride + offset`. */
export interface PlaneSource {
  column: Int32Array | Uint8Array;
  stride: number;
  offset: number;
}

/**
 * Predicts one quantity of every drone from its last value and last step. The encoder and each decoder run the same
 * predictor, so only its errors travel. Arithmetic wraps at the quantity's own width, which keeps it exact.
 */
export class Predictor {
  /** By drone id. */
  readonly values = new Int32Array(MAX_DRONES);
  readonly steps = new Int32Array(MAX_DRONES);
  readonly #shift: number;

  constructor(bits: 8 | 32) {
    this.#shift = 32 - bits;
  }

  /** Noise and sudden changes are predicted better without the last step, and smooth motion with it. */
  prefersFirstOrder({ column, stride, offset }: PlaneSource, ids: Uint16Array, indices: Uint16Array): boolean {
    const shift = this.#shift;
    const every = Math.ceil(ids.length / ORDER_SAMPLES);
    let advantageBits = 0;
    for (let i = 0; i < ids.length; i += every) {
      const step = ((column[indices[i] * stride + offset] - this.values[ids[i]]) << shift) >> shift;
      const error = ((step - this.steps[ids[i]]) << shift) >> shift;
      advantageBits += Math.clz32(Math.abs(step)) - Math.clz32(Math.abs(error));
    }
    return advantageBits > 0;
  }

  /** Takes in the new values of drones `ids`, found in the source at `indices`, and writes the errors. */
  encode(source: PlaneSource, ids: Uint16Array, indices: Uint16Array, isFirstOrder: boolean, errors: Int32Array): void {
    const { column, stride, offset } = source;
    const { values, steps } = this;
    const shift = this.#shift;
    const stepMask = isFirstOrder ? 0 : -1;
    for (let i = 0; i < ids.length; i++) {
      const id = ids[i];
      const value = column[indices[i] * stride + offset];
      const step = ((value - values[id]) << shift) >> shift;
      errors[i] = ((step - (steps[id] & stepMask)) << shift) >> shift;
      values[id] = value;
      steps[id] = step;
    }
  }

  decode(ids: Uint16Array, isFirstOrder: boolean, errors: Int32Array): void {
    const { values, steps } = this;
    const shift = this.#shift;
    const stepMask = isFirstOrder ? 0 : -1;
    for (let i = 0; i < ids.length; i++) {
      const id = ids[i];
      const step = ((errors[i] + (steps[id] & stepMask)) << shift) >> shift;
      values[id] = ((values[id] + step) << shift) >>> shift;
      steps[id] = step;
    }
  }

  /** A drone that joins is predicted from zero. */
  forget(ids: readonly number[]): void {
    for (const id of ids) this.values[id] = this.steps[id] = 0;
  }

  /** Its first value, like a cut, is no step to go by. */
  settle(added: readonly number[], isCut: boolean): void {
    if (isCut) this.steps.fill(0);
    else for (const id of added) this.steps[id] = 0;
  }
}

export function createPredictors(): Predictor[] {
  const length = POSITION_PLANES + COLOR_PLANES;
  return Array.from({ length }, (_, plane) => new Predictor(plane < POSITION_PLANES ? 32 : 8));
}
