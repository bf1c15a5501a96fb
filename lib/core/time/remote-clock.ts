/** A quickest delivery within this range is put down to travel time, not to a difference between the clocks. */
const SAME_CLOCK_MS = { min: -2, max: 20 };
/** Samples older than two of these are forgotten, so that drift and a machine's sleep are absorbed. */
const WINDOW_MS = 30_000;

/**
 * Relates another program's clock to ours. Machines on a field have no time server, so it goes by the quickest recent
 * message: one that sat in a queue then reads as old, whatever the two clocks say.
 */
export class RemoteClock {
  #quickestMs = Number.POSITIVE_INFINITY;
  #quickestBeforeMs = Number.POSITIVE_INFINITY;
  #windowEndMs = Number.NEGATIVE_INFINITY;

  /** Notes that a message stamped `sentAtMs` on their clock arrived at `receivedAtMs` on ours. */
  observe(sentAtMs: number, receivedAtMs: number): void {
    if (receivedAtMs >= this.#windowEndMs) {
      this.#quickestBeforeMs = this.#quickestMs;
      this.#quickestMs = Number.POSITIVE_INFINITY;
      this.#windowEndMs = receivedAtMs + WINDOW_MS;
    }
    this.#quickestMs = Math.min(this.#quickestMs, receivedAtMs - sentAtMs);
  }

  /** Like `offsetMs`, but it includes the quickest travel time, and never takes two close clocks for one. */
  get quickestMs(): number {
    return Math.min(this.#quickestMs, this.#quickestBeforeMs);
  }

  /** Add this to one of their times to get ours. */
  get offsetMs(): number {
    const { quickestMs } = this;
    const isSameClock = quickestMs >= SAME_CLOCK_MS.min && quickestMs <= SAME_CLOCK_MS.max;
    return isSameClock || !Number.isFinite(quickestMs) ? 0 : quickestMs;
  }
}
