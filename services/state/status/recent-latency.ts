const WINDOW_S = 3;

/** The mean of the latencies of the last few seconds. */
export class RecentLatency {
  readonly #seconds = [{ sumMs: 0, count: 0 }];
  /** It keeps its last value while nothing arrives. */
  averageMs = 0;

  add(latencyMs: number): void {
    this.#seconds[0].sumMs += latencyMs;
    this.#seconds[0].count++;
    const count = this.#seconds.reduce((sum, second) => sum + second.count, 0);
    this.averageMs = this.#seconds.reduce((sum, second) => sum + second.sumMs, 0) / count;
  }

  /** To be called once a second. */
  age(): void {
    this.#seconds.unshift({ sumMs: 0, count: 0 });
    this.#seconds.splice(WINDOW_S + 1);
  }
}
