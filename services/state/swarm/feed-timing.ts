/** The window of gaps between samples. `FEWEST_GAPS` are kept even if older, for a slow feed. */
const WINDOW_MS = 3000;
const FEWEST_GAPS = 4;
const MOST_GAPS = 256;
/** Caps the estimate from a single gap, which could be an outage. */
const LONGEST_FIRST_GAP_MS = 1000;

/** When a feed last gave data, and how long it usually takes to give more. */
export class FeedTiming {
  sampledAtMs: number;
  readonly #gapsMs: number[] = [];
  #spanMs = 0;

  constructor(atMs: number) {
    this.sampledAtMs = atMs;
  }

  sample(atMs: number): void {
    if (atMs <= this.sampledAtMs) return;
    const gaps = this.#gapsMs;
    gaps.push(atMs - this.sampledAtMs);
    this.#spanMs += atMs - this.sampledAtMs;
    this.sampledAtMs = atMs;
    while (gaps.length > MOST_GAPS || (gaps.length > FEWEST_GAPS && this.#spanMs - gaps[0] > WINDOW_MS)) {
      this.#spanMs -= gaps.shift() ?? 0;
    }
  }

  /**
   * The time-weighted median gap, so that a burst twice a second reads as 500 ms. The longest gap
   * is left out: one outage must not make the next look normal.
   */
  get intervalMs(): number {
    const gaps = Float64Array.from(this.#gapsMs).sort();
    if (gaps.length < 2) return Math.min(gaps[0] ?? 0, LONGEST_FIRST_GAP_MS);
    let restMs = (this.#spanMs - gaps[gaps.length - 1]) / 2;
    let index = 0;
    for (; index < gaps.length - 2 && restMs > gaps[index]; index++) restMs -= gaps[index];
    return gaps[index];
  }
}
