import type { Timers } from "../../../lib/time/pacer.ts";

/** Pairs and fences are swept between checks, so ten a second miss nothing that a drone can fly. */
const INTERVAL_MS = 100;
/** A check waits for the frame that called for it to reach the stations first. */
const YIELD_MS = 7;
/** It is behind when so many checks in a row each end this late, and until none has for so long. */
const BEHIND = { checks: 3, lateMs: 150, standsMs: 3000 };
/**
 * A long check leaves a long way for the next to sweep, which then takes longer still. So after one that takes
 * `fromMs`, checks only glance, and leave the picture more of the time, until a glance takes under `untilMs`. A swarm
 * of under `drones` cannot take so long: its check was held up, and the next makes that good.
 */
const OVERLOAD = { drones: 20_000, fromMs: 250, untilMs: 100, duty: 1 / 4 };
const USUAL_DUTY = 1 / 2;

export interface CheckOutcome {
  drones: number;
  /** False if pairs had to be left out. */
  isWhole: boolean;
}

/** Runs the check when it is asked for, but never for more than half of the time, and knows when it is behind. */
export class CheckPace {
  readonly #timers: Timers;
  readonly #check: (isGlance: boolean) => CheckOutcome;
  #cancel: (() => void) | undefined;
  #nextAtMs = Number.NEGATIVE_INFINITY;
  #lateChecks = 0;
  #isOverloaded = false;
  #behindAtMs = Number.NEGATIVE_INFINITY;

  constructor(timers: Timers, check: (isGlance: boolean) => CheckOutcome) {
    this.#timers = timers;
    this.#check = check;
  }

  get isBehind(): boolean {
    return this.#timers.now() - this.#behindAtMs < BEHIND.standsMs;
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
    const { drones, isWhole } = this.#check(this.#isOverloaded);
    const endMs = this.#timers.now();
    const tookMs = endMs - startMs;
    const longMs = this.#isOverloaded ? OVERLOAD.untilMs : OVERLOAD.fromMs;
    this.#isOverloaded = drones >= OVERLOAD.drones && tookMs >= longMs;
    const duty = this.#isOverloaded ? OVERLOAD.duty : USUAL_DUTY;
    this.#nextAtMs = startMs + Math.max(INTERVAL_MS - YIELD_MS, tookMs / duty);
    this.#lateChecks = !isWhole || endMs - dueAtMs > BEHIND.lateMs ? this.#lateChecks + 1 : 0;
    if (this.#isOverloaded) this.#behindAtMs = this.#nextAtMs;
    else if (this.#lateChecks >= BEHIND.checks) this.#behindAtMs = endMs;
  }
}
