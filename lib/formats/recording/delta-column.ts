import { recordingFileMessages } from "#contract/messages/recording-files.ts";
import { MAX_DRONES } from "#core/drones/columns.ts";
import { UnreadableRecording } from "./format.ts";

/** What a value is predicted from: the row before it, the drone's last value, or that plus its last step. */
const NEIGHBOUR = 0;
const LAST = 1;
const LAST_PLUS_STEP = 2;
const HEAD_BYTES = 2;

/** Scratch space that all columns of a thread share. It is never held across an `await`. */
const residuals = new Int32Array(MAX_DRONES);

/** Every `stride`th element from `first`: one value for each drone of a frame. */
interface Strided {
  values: Int32Array | Uint8Array;
  first: number;
  stride: number;
}

/** Delta-codes one quantity of every drone, as zigzag residuals in byte planes (a "lane" in the stored format). Lossless. */
export class DeltaColumn {
  /** The latest value of each drone, by id. In an 8-bit column it is sign-extended: keep its low bits. */
  readonly last: Int32Array;
  readonly #step: Int32Array;
  readonly #shift: number;

  /** Ids are below `size`. */
  constructor(bits: 8 | 32, size = MAX_DRONES) {
    this.last = new Int32Array(size);
    this.#step = new Int32Array(size);
    this.#shift = 32 - bits;
  }

  static mostBytes(drones: number): number {
    return HEAD_BYTES + drones * 4;
  }

  reset(): void {
    this.last.fill(0);
    this.#step.fill(0);
  }

  /** Writes at `at`, and returns where it ended. */
  encode(ids: Uint16Array, column: Strided, isKeyframe: boolean, out: Uint8Array, at: number): number {
    const { values, first, stride } = column;
    const { last } = this;
    const step = this.#step;
    const shift = this.#shift;
    const predictor = isKeyframe ? NEIGHBOUR : this.#betterPredictor(ids, column);
    const stepMask = predictor === LAST_PLUS_STEP ? -1 : 0;
    let usedBits = 0;
    let neighbour = 0;
    for (let row = 0; row < ids.length; row++) {
      const id = ids[row];
      const value = (values[first + row * stride] << shift) >> shift;
      const predicted = isKeyframe ? neighbour : (last[id] + (step[id] & stepMask)) | 0;
      const residual = ((value - predicted) << shift) >> shift;
      residuals[row] = (residual << 1) ^ (residual >> 31);
      usedBits |= residuals[row];
      if (!isKeyframe) step[id] = value - last[id];
      last[id] = neighbour = value;
    }

    const planes = Math.ceil((32 - Math.clz32(usedBits)) / 8);
    out[at] = predictor;
    out[at + 1] = planes;
    for (let plane = 0; plane < planes; plane++) {
      const start = at + HEAD_BYTES + plane * ids.length;
      for (let row = 0; row < ids.length; row++) out[start + row] = residuals[row] >> (plane * 8);
    }
    return at + HEAD_BYTES + planes * ids.length;
  }

  /** Reads at `at` into `last`, and returns where it ended. */
  decode(ids: Uint16Array, bytes: Uint8Array, at: number): number {
    const predictor = bytes[at];
    const planes = bytes[at + 1];
    const end = at + HEAD_BYTES + planes * ids.length;
    if (!(predictor <= LAST_PLUS_STEP && planes <= 4 && end <= bytes.length)) {
      throw new UnreadableRecording(recordingFileMessages.mcapBadFrame());
    }
    if (predictor === LAST && planes === 0 && ids.length === this.last.length) {
      this.#step.fill(0);
      return end;
    }
    residuals.fill(0, 0, ids.length);
    for (let plane = 0; plane < planes; plane++) {
      const start = at + HEAD_BYTES + plane * ids.length;
      for (let row = 0; row < ids.length; row++) residuals[row] |= bytes[start + row] << (plane * 8);
    }

    const { last } = this;
    const step = this.#step;
    const shift = this.#shift;
    const isKeyframe = predictor === NEIGHBOUR;
    const stepMask = predictor === LAST_PLUS_STEP ? -1 : 0;
    let neighbour = 0;
    for (let row = 0; row < ids.length; row++) {
      const id = ids[row];
      const predicted = isKeyframe ? neighbour : (last[id] + (step[id] & stepMask)) | 0;
      const value = ((predicted + ((residuals[row] >>> 1) ^ -(residuals[row] & 1))) << shift) >> shift;
      if (!isKeyframe) step[id] = value - last[id];
      last[id] = neighbour = value;
    }
    return end;
  }

  /** Linear prediction suits smooth flight. The last value alone suits noise, blinking and slow reporters. */
  #betterPredictor(ids: Uint16Array, { values, first, stride }: Strided): number {
    const { last } = this;
    const step = this.#step;
    const shift = this.#shift;
    let bitsSaved = 0;
    for (let row = 0; row < ids.length; row++) {
      const id = ids[row];
      const moved = ((values[first + row * stride] - last[id]) << shift) >> shift;
      const missed = ((moved - step[id]) << shift) >> shift;
      bitsSaved += Math.clz32((missed << 1) ^ (missed >> 31)) - Math.clz32((moved << 1) ^ (moved >> 31));
    }
    return bitsSaved > 0 ? LAST_PLUS_STEP : LAST;
  }
}
