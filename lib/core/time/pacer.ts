import { nowMs } from "./clock.ts";

/** Frames that jitter has bunched may go this many intervals early, so that only a feed that is too fast waits. */
const EARLY_INTERVALS = 2;

export interface Timers {
  now(): number;
  /** Returns the function that cancels it. */
  after(delayMs: number, task: () => void): () => void;
}

export const SYSTEM_TIMERS: Timers = {
  now: nowMs,
  after(delayMs, task) {
    // A task that is already late has a negative delay, of which Node 24 prints a warning.
    const timer = setTimeout(task, Math.max(0, delayMs));
    return () => clearTimeout(timer);
  },
};

/** Runs a task the moment it is asked to, unless that would exceed a rate; then once, as soon as it may. */
export class Pacer {
  maxPerSecond: number;
  readonly #task: () => void;
  readonly #timers: Timers;
  #dueMs = Number.NEGATIVE_INFINITY;
  #cancel: (() => void) | undefined;

  constructor(maxPerSecond: number, timers: Timers, task: () => void) {
    this.maxPerSecond = maxPerSecond;
    this.#timers = timers;
    this.#task = task;
  }

  get #intervalMs(): number {
    return 1000 / this.maxPerSecond;
  }

  request(): void {
    if (this.#cancel) return;
    const waitMs = this.#dueMs - EARLY_INTERVALS * this.#intervalMs - this.#timers.now();
    if (waitMs <= 0) this.#run();
    else this.#cancel = this.#timers.after(waitMs, () => this.#run());
  }

  stop(): void {
    this.#cancel?.();
  }

  #run(): void {
    this.#cancel = undefined;
    this.#dueMs = Math.max(this.#dueMs, this.#timers.now()) + this.#intervalMs;
    this.#task();
  }
}
