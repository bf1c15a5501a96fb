// The values of some drones over some steps, as bytes: column by column, a varint for what each differs from its forecast.
import { COLUMN_NAMES, COLUMNS, type Columns, type Step } from "#engines/review/steps.ts";

const UNKNOWN = 0;
/** Keeps a residual within 31 bits. */
const LARGEST = 2 ** 27;
const MOST_VALUE_BYTES = 5;

export function encodeSteps(steps: readonly Step[], fromRow: number, rows: number): Uint8Array {
  const out = Buffer.allocUnsafe(steps.length * rows * COLUMN_NAMES.length * MOST_VALUE_BYTES);
  let at = 0;
  for (const name of COLUMN_NAMES) {
    const { scale, isSmooth } = COLUMNS[name];
    const columns = steps.map((step) => step.columns[name]);
    for (let row = fromRow; row < fromRow + rows; row++) {
      for (let step = 0, last = 0, rate = 0; step < columns.length; step++) {
        const value = row < columns[step].length ? columns[step][row] * scale : Number.NaN;
        if (!(Math.abs(value) < LARGEST)) {
          out[at++] = UNKNOWN;
          continue;
        }
        const whole = Math.floor(value + 0.5) | 0;
        const residual = whole - last - rate;
        let code = 1 + ((residual << 1) ^ (residual >> 31));
        for (; code > 127; code >>>= 7) out[at++] = (code & 127) | 128;
        out[at++] = code;
        if (isSmooth && step > 0) rate = whole - last;
        last = whole;
      }
    }
  }
  return out.subarray(0, at);
}

/** Writes the steps of the block's drone number `wanted` into `into`, from `offset` on. */
export function decodeSteps(
  bytes: Uint8Array,
  { steps, rows, wanted }: { steps: number; rows: number; wanted: number },
  into: Columns,
  offset: number,
): void {
  let at = 0;
  const skip = (values: number): void => {
    for (let left = values; left > 0 && at < bytes.length; ) if (bytes[at++] < 128) left--;
  };
  for (const name of COLUMN_NAMES) {
    const { scale, isSmooth } = COLUMNS[name];
    skip(wanted * steps);
    for (let step = 0, last = 0, rate = 0; step < steps; step++) {
      let code = 0;
      for (let shift = 0, byte = 128; byte > 127; shift += 7) {
        byte = bytes[at++];
        code |= (byte & 127) << shift;
      }
      if (code === UNKNOWN) continue;
      const whole = last + rate + (((code - 1) >>> 1) ^ -((code - 1) & 1));
      into[name][offset + step] = whole / scale;
      if (isSmooth && step > 0) rate = whole - last;
      last = whole;
    }
    skip((rows - wanted - 1) * steps);
  }
}
