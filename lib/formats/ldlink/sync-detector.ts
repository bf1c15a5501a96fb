/** A sender has stopped using Sync once it has sent none for this long and has left this many frames without one. */
const GIVING_UP = { ms: 1000, frames: 2 };
export const SYNC_TIMEOUT_MS = 100;

/** Judges whether a sender's frame will end in a Sync, and how long to wait for it. */
export class SyncDetector {
  /** After this much silence, a frame's Sync counts as lost. */
  timeoutMs = SYNC_TIMEOUT_MS;

  #syncAtMs: number | undefined;
  #framesWithoutSync = 0;
  /** The first data packet since Sync. */
  #openingKey: number | undefined;
  #latestAtMs = 0;
  #longestPauseMs = 0;

  /** Time alone cannot tell: a slow sender's Syncs are any distance apart. */
  isExpected(nowMs: number): boolean {
    if (this.#syncAtMs === undefined) return false;
    return nowMs - this.#syncAtMs <= GIVING_UP.ms || this.#framesWithoutSync < GIVING_UP.frames;
  }

  noteData(key: number, nowMs: number): void {
    this.#openingKey ??= key;
    // The pause before a frame that follows a lost Sync is not a pause inside a frame.
    this.#longestPauseMs = key === this.#openingKey ? 0 : Math.max(this.#longestPauseMs, nowMs - this.#latestAtMs);
    this.#latestAtMs = nowMs;
  }

  noteFrame(): void {
    this.#framesWithoutSync++;
  }

  /** A drone has come again in a frame that has been open for `ageMs`. */
  noteRepeat(ageMs: number): void {
    if (ageMs > GIVING_UP.ms) this.#syncAtMs = undefined;
  }

  noteSync(nowMs: number): void {
    if (this.#openingKey !== undefined) this.timeoutMs = Math.max(SYNC_TIMEOUT_MS, 2 * this.#longestPauseMs);
    this.#syncAtMs = nowMs;
    this.#framesWithoutSync = 0;
    this.#openingKey = undefined;
  }
}
