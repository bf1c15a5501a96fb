/** Smooths hiss, and is short beside the 208 µs of the shortest half bit. */
const SMOOTHING_S = 30e-6;
/** The peaks are forgotten over a few bits, which follows a change of level and rides on mains hum. */
const PEAK_DECAY_S = 4e-3;
/** From the middle, as a share of the distance between the peaks. */
const THRESHOLD_SHARE = 0.2;
/** Peak to peak, of a full scale of 2: about -66 dBFS. */
const LEAST_SPAN = 1e-3;

/**
 * Finds where a two-level signal flips. Zero crossings will not do: after a transformer or a tape, each flip is a
 * spike that sags back to the middle and wobbles there.
 */
export class EdgeDetector {
  readonly #smoothing: number;
  readonly #decay: number;
  #count = 0;
  #value = 0;
  #high = 0;
  #low = 0;
  #side = 0;

  constructor(sampleRateHz: number) {
    this.#smoothing = 1 - Math.exp(-1 / (SMOOTHING_S * sampleRateHz));
    this.#decay = 1 / (PEAK_DECAY_S * sampleRateHz);
  }

  /** Samples run from -1 to 1. An edge's place counts from the first sample ever pushed, and has a fraction. */
  push(samples: Float32Array, onEdge: (atSample: number) => void): void {
    for (const sample of samples) {
      const before = this.#value;
      // One NaN would otherwise stay in the filter for ever.
      const value = Number.isFinite(sample) ? before + (sample - before) * this.#smoothing : before;
      const span = this.#high - this.#low;
      this.#value = value;
      this.#high = Math.max(value, this.#high - span * this.#decay);
      this.#low = Math.min(value, this.#low + span * this.#decay);
      const middle = (this.#high + this.#low) / 2;
      const side = value > middle ? 1 : -1;
      const threshold = middle + side * THRESHOLD_SHARE * (this.#high - this.#low);
      if (side !== this.#side && (value - threshold) * side > 0 && this.#high - this.#low > LEAST_SPAN) {
        this.#side = side;
        onEdge(this.#count - Math.min(Math.abs((value - threshold) / (value - before)), 1));
      }
      this.#count++;
    }
  }
}
