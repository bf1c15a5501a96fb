const MOST_KEYS = 10_000;

/** A fixed-window rate limit for each key. Beyond `MOST_KEYS`, the oldest are evicted. */
export class KeyedRateLimiter {
  readonly #times: number;
  readonly #periodMs: number;
  /** In the order in which they began. */
  readonly #periods = new Map<string, { endMs: number; count: number }>();

  constructor(times: number, periodMs: number) {
    this.#times = times;
    this.#periodMs = periodMs;
  }

  /** Counts one, and returns whether it was still allowed. */
  take(key: string, nowMs: number): boolean {
    for (const [oldest, { endMs }] of this.#periods) {
      if (endMs > nowMs && this.#periods.size <= MOST_KEYS) break;
      this.#periods.delete(oldest);
    }
    const period = this.#periods.get(key) ?? { endMs: nowMs + this.#periodMs, count: 0 };
    this.#periods.set(key, period);
    return ++period.count <= this.#times;
  }

  /** 0 if one more is allowed now. */
  waitMs(key: string, nowMs: number): number {
    const period = this.#periods.get(key);
    return period && period.count >= this.#times ? Math.max(0, period.endMs - nowMs) : 0;
  }
}
