import { SILENCE_MS } from "#runtime/service/peers.ts";
import { TIMEOUTS_MS } from "#runtime/service/timeouts.ts";

/** Detects actors whom no gateway has reported for too long. Timers restart after a time with no gateway at all. */
export class AbsenceDetector {
  #seenAtMs = new Map<string, number>();
  #heardAtMs = Number.NEGATIVE_INFINITY;

  /** Takes one gateway's report, and returns those of `watched` that none has named for `TIMEOUTS_MS.holdLapse`. */
  hear(present: readonly string[], watched: readonly string[], nowMs: number): string[] {
    if (nowMs - this.#heardAtMs > SILENCE_MS) this.#seenAtMs.clear();
    this.#heardAtMs = nowMs;
    const seenAtMs = (id: string): number => (present.includes(id) ? nowMs : (this.#seenAtMs.get(id) ?? nowMs));
    this.#seenAtMs = new Map(watched.map((id) => [id, seenAtMs(id)]));
    return watched.filter((id) => nowMs - seenAtMs(id) >= TIMEOUTS_MS.holdLapse);
  }

  /** Restarts an actor's timer. */
  forget(actorId: string): void {
    this.#seenAtMs.delete(actorId);
  }
}
