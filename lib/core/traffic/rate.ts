const WINDOW_MS = 1000;

/** A total, and how fast it grew over about the last second. Only `sample` looks at the time, so counting is free. */
export class Rate {
  total = 0;
  perSecond = 0;
  readonly #samples: Array<{ atMs: number; total: number }>;

  constructor(nowMs: number) {
    this.#samples = [{ atMs: nowMs, total: 0 }];
  }

  /** Call it a few times a second. */
  sample(nowMs: number): void {
    const samples = this.#samples;
    samples.push({ atMs: nowMs, total: this.total });
    while (nowMs - samples[1].atMs >= WINDOW_MS) samples.shift();
    this.perSecond = ((this.total - samples[0].total) * 1000) / Math.max(nowMs - samples[0].atMs, WINDOW_MS);
  }
}
