import type { Timers } from "#core/time/pacer.ts";

/** Pairs and fences are swept between checks, so ten a second miss nothing that a drone can fly. */
const INTERVAL_MS = 100;
/** A check is delayed by this much, so that its frame reaches the stations first. */
const YIELD_MS = 7;
/** It counts as behind once `checks` in a row end over `lateMs` late, and until none has for `clearsAfterMs`. */
const BEHIND = { checks: 3, lateMs: 150, clearsAfterMs: 3000 };
const DUTY = 1 / 2;

/** Runs the check on request, at a duty cycle of at most a half, and detects when it falls behind. */
export class CheckScheduler {
  readonly #timers: Timers;
  readonly #check: () => void;
  #cancel: (() => void) | undefined;
  #nextAtMs = Number.NEGATIVE_INFINITY;
  #lateChecks = 0;
  #behindAtMs = Number.NEGATIVE_INFINITY;

  constructor(timers: Timers, check: () => void) {
    this.#timers = timers;
    this.#check = check;
  }

  get isBehind(): boolean {
    return this.#timers.now() - this.#behindAtMs < BEHIND.clearsAfterMs;
  }

  /** Without `isUrgent`, a request that comes before the next check is due is dropped: another frame will follow. */
  request({ isUrgent = true } = {}): void {
    const nowMs = this.#timers.now();
    if (this.#cancel || (!isUrgent && nowMs + YIELD_MS < this.#nextAtMs)) return;
    const waitMs = Math.max(YIELD_MS, this.#nextAtMs - nowMs);
    this.#cancel = this.#timers.after(waitMs, () => this.#run(nowMs + waitMs));
  }

  stop(): void {
    this.#cancel?.();
  }

  #run(dueAtMs: number): void {
    this.#cancel = undefined;
    const startMs = this.#timers.now();
    this.#check();
    const endMs = this.#timers.now();
    this.#nextAtMs = startMs + Math.max(INTERVAL_MS - YIELD_MS, (endMs - startMs) / DUTY);
    this.#lateChecks = endMs - dueAtMs > BEHIND.lateMs ? this.#lateChecks + 1 : 0;
    if (this.#lateChecks >= BEHIND.checks) this.#behindAtMs = endMs;
  }
}
