import { MAX_DRONES } from "#core/drones/columns.ts";
import type { Step } from "./step.ts";

/** A history covers at least `(depth - 2) * spacingS`. The depth is a power of two. */
export interface HistorySize {
  depth: number;
  spacingS: number;
}

/** Not a power of two, which would map all of one drone's samples to the same cache set. */
const STRIDE = MAX_DRONES + 34;

/** A time at which drones' histories are read in turn, and the last drone's position then, in centimetres. */
export class HistoryPoint {
  timeS = 0;
  x = 0;
  y = 0;
  z = 0;
  /** Between the samples on either side. 0 after the history, and Infinity before it. */
  gapS = 0;
  /** Of the sample before it. */
  earlyS = 0;
  /** By id, how many samples back the time was last found. It seldom changes, and each sample read is a cache miss. */
  readonly depths = new Uint8Array(MAX_DRONES);
}

/**
 * Each drone's recent samples, in a ring buffer. The ring position is the outer index, so that drones sampled together
 * share cache lines.
 */
export class SampleHistory {
  /** Time, north, east and up. */
  readonly #samples: Float64Array;
  readonly #depth: number;
  readonly #spacingS: number;
  readonly #heads = new Uint8Array(MAX_DRONES);
  readonly #counts = new Uint8Array(MAX_DRONES);

  constructor({ depth, spacingS }: HistorySize) {
    this.#samples = new Float64Array(depth * STRIDE * 4);
    this.#depth = depth;
    this.#spacingS = spacingS;
  }

  clear(id: number): void {
    this.#counts[id] = this.#heads[id] = 0;
  }

  /** The sample replaces the newest one if that is within the spacing of the one before it. */
  add({ id, timeS, x, y, z }: Step): void {
    const samples = this.#samples;
    let head = this.#heads[id];
    const count = this.#counts[id];
    if (count < 2 || samples[this.#offsetOf(id, head)] - samples[this.#offsetOf(id, head - 1)] >= this.#spacingS) {
      head = this.#heads[id] = (head + 1) % this.#depth;
      if (count < this.#depth) this.#counts[id]++;
    }
    const at = this.#offsetOf(id, head);
    samples[at] = timeS;
    samples[at + 1] = x;
    samples[at + 2] = y;
    samples[at + 3] = z;
  }

  /** Interpolates the point linearly between two samples, clamped to the history's ends. */
  read(id: number, point: HistoryPoint): void {
    const samples = this.#samples;
    const { timeS, depths } = point;
    const head = this.#heads[id];
    const deepest = this.#counts[id] - 1;
    let depth = Math.min(depths[id], deepest);
    while (depth > 0 && samples[this.#offsetOf(id, head - depth + 1)] <= timeS) depth--;
    while (depth < deepest && samples[this.#offsetOf(id, head - depth)] > timeS) depth++;
    depths[id] = depth;
    const early = this.#offsetOf(id, head - depth);
    const late = depth > 0 ? this.#offsetOf(id, head - depth + 1) : early;
    const earlyS = samples[early];
    const isBefore = earlyS > timeS + 1e-6;
    const gapS = samples[late] - earlyS;
    const share = isBefore || gapS === 0 ? 0 : (timeS - earlyS) / gapS;
    const x = samples[early + 1];
    const y = samples[early + 2];
    const z = samples[early + 3];
    point.x = x + (samples[late + 1] - x) * share;
    point.y = y + (samples[late + 2] - y) * share;
    point.z = z + (samples[late + 3] - z) * share;
    point.earlyS = earlyS;
    point.gapS = isBefore ? Number.POSITIVE_INFINITY : gapS;
  }

  #offsetOf(id: number, place: number): number {
    return ((place & (this.#depth - 1)) * STRIDE + id) * 4;
  }
}
