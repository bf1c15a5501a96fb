import { MAX_DRONES } from "../../columns/columns.ts";

/** With `SPACING_S`, a trail reaches back at least 1.8 s. */
const DEPTH = 32;
const SPACING_S = 0.06;
/** Not a power of two, or all of one drone's samples would fall into the same set of the cache. */
const STRIDE = MAX_DRONES + 34;

/** Each drone's recent samples, in a ring. A ring's place is the outer index, so drones in step share cache lines. */
export class Trails {
  /** Time, north, east and up. */
  readonly #samples = new Float64Array(DEPTH * STRIDE * 4);
  readonly #heads = new Uint8Array(MAX_DRONES);
  readonly #counts = new Uint8Array(MAX_DRONES);

  clear(id: number): void {
    this.#counts[id] = this.#heads[id] = 0;
  }

  /** The newest sample is always kept. It replaces the one before if that came too soon to be worth its place. */
  add(id: number, timeS: number, xCm: number, yCm: number, zCm: number): void {
    const samples = this.#samples;
    let head = this.#heads[id];
    const count = this.#counts[id];
    if (count < 2 || samples[offsetOf(id, head)] - samples[offsetOf(id, head - 1)] >= SPACING_S) {
      head = this.#heads[id] = (head + 1) % DEPTH;
      if (count < DEPTH) this.#counts[id]++;
    }
    const at = offsetOf(id, head);
    samples[at] = timeS;
    samples[at + 1] = xCm;
    samples[at + 2] = yCm;
    samples[at + 3] = zCm;
  }

  /**
   * Writes where the drone was, on a straight line between its samples, and returns the time between those two.
   * After the trail it writes the last sample and returns 0; before it, the first, and returns Infinity.
   */
  read(id: number, timeS: number, intoCm: Float64Array): number {
    const samples = this.#samples;
    let place = this.#heads[id];
    let early = offsetOf(id, place);
    let late = early;
    for (let left = this.#counts[id] - 1; left > 0 && samples[early] > timeS; left--) {
      late = early;
      early = offsetOf(id, --place);
    }
    const isBefore = samples[early] > timeS + 1e-6;
    const gapS = samples[late] - samples[early];
    const share = isBefore || gapS === 0 ? 0 : (timeS - samples[early]) / gapS;
    intoCm[0] = samples[early + 1] + (samples[late + 1] - samples[early + 1]) * share;
    intoCm[1] = samples[early + 2] + (samples[late + 2] - samples[early + 2]) * share;
    intoCm[2] = samples[early + 3] + (samples[late + 3] - samples[early + 3]) * share;
    return isBefore ? Number.POSITIVE_INFINITY : gapS;
  }
}

function offsetOf(id: number, place: number): number {
  return ((place & (DEPTH - 1)) * STRIDE + id) * 4;
}
