import type { Timers } from "./pacer.ts";

/** Node's timers count whole milliseconds, and may fire a little before their time. */
const EARLY_MS = 2;

interface Job {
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
  #jobs: Job[] = [];
  #cancel: (() => void) | undefined;

  constructor(timers: Timers) {
    this.#timers = timers;
  }

  /** The first run comes within one interval. Runs that were missed are not made up. */
  every(intervalMs: number, task: () => void): void {
    this.#jobs.push({ intervalMs, task, dueMs: nextMultiple(this.#timers.now(), intervalMs) });
    this.#arm();
  }

  /** Ends every task so far. */
  clear(): void {
    this.#jobs = [];
    this.#cancel?.();
  }

  #arm(): void {
    this.#cancel?.();
    if (this.#jobs.length === 0) return;
    const dueMs = Math.min(...this.#jobs.map((job) => job.dueMs));
    this.#cancel = this.#timers.after(Math.max(1, Math.ceil(dueMs - this.#timers.now())), () => this.#runDue());
  }

  #runDue(): void {
    const jobs = this.#jobs;
    const atMs = this.#timers.now() + EARLY_MS;
    for (const job of jobs) {
      if (job.dueMs > atMs || jobs !== this.#jobs) continue;
      job.dueMs = nextMultiple(atMs, job.intervalMs);
      job.task();
    }
    this.#arm();
  }
}

function nextMultiple(afterMs: number, intervalMs: number): number {
  return (Math.floor(afterMs / intervalMs) + 1) * intervalMs;
}
