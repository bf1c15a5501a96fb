import type { Timers } from "./pacer.ts";

/** Node's timers count whole milliseconds, and may fire a little before their time. */
const EARLY_MS = 2;

interface Beat {
  intervalMs: number;
  task: () => void;
  dueMs: number;
}

/**
 * Runs repeating tasks on whole multiples of their intervals, from one timer. Waking a thread costs far more than what
 * an idle service then does, and so its tasks, and those of every service on the machine, wake together.
 */
export class AlignedScheduler {
  readonly #timers: Timers;
  #beats: Beat[] = [];
  #cancel: (() => void) | undefined;

  constructor(timers: Timers) {
    this.#timers = timers;
  }

  /** The first run comes within one interval. Runs that were missed are not made up. */
  every(intervalMs: number, task: () => void): void {
    this.#beats.push({ intervalMs, task, dueMs: nextMultiple(this.#timers.now(), intervalMs) });
    this.#arm();
  }

  /** Ends every task so far. */
  clear(): void {
    this.#beats = [];
    this.#cancel?.();
  }

  #arm(): void {
    this.#cancel?.();
    if (this.#beats.length === 0) return;
    const dueMs = Math.min(...this.#beats.map((beat) => beat.dueMs));
    this.#cancel = this.#timers.after(Math.max(1, Math.ceil(dueMs - this.#timers.now())), () => this.#strike());
  }

  #strike(): void {
    const beats = this.#beats;
    const atMs = this.#timers.now() + EARLY_MS;
    for (const beat of beats) {
      if (beat.dueMs > atMs || beats !== this.#beats) continue;
      beat.dueMs = nextMultiple(atMs, beat.intervalMs);
      beat.task();
    }
    this.#arm();
  }
}

function nextMultiple(afterMs: number, intervalMs: number): number {
  return (Math.floor(afterMs / intervalMs) + 1) * intervalMs;
}
