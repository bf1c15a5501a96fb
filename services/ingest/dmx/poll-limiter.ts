/** Desks poll every 2.5 to 3 s. */
const PERIOD_MS = 1000;
/** A sender's address can be forged, so this bounds what anybody can have sent to others. */
const MOST_REPLIES = 256;

/** In each second it lets an asker be answered once, until so many packets have been sent in all. */
export class PollLimiter {
  readonly #answered = new Set<string>();
  #replies = 0;
  #sinceMs = Number.NEGATIVE_INFINITY;

  admits(asker: string, nowMs: number): boolean {
    if (nowMs - this.#sinceMs >= PERIOD_MS) {
      this.#answered.clear();
      this.#replies = 0;
      this.#sinceMs = nowMs;
    }
    if (this.#answered.has(asker) || this.#replies >= MOST_REPLIES) return false;
    this.#answered.add(asker);
    return true;
  }

  count(replies: number): void {
    this.#replies += replies;
  }
}
