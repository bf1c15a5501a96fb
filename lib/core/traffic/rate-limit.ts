/** Allows at most so many events in any one second. */
export class RateLimit {
  /** A ring of the times of the last events allowed. */
  readonly #allowedAtMs: Float64Array;
  #oldest = 0;

  constructor(perSecond: number) {
    this.#allowedAtMs = new Float64Array(perSecond).fill(Number.NEGATIVE_INFINITY);
  }

  allows(nowMs: number): boolean {
    if (nowMs - this.#allowedAtMs[this.#oldest] < 1000) return false;
    this.#allowedAtMs[this.#oldest] = nowMs;
    this.#oldest = (this.#oldest + 1) % this.#allowedAtMs.length;
    return true;
  }
}
