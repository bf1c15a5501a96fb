import { cpus } from "node:os";
import type { HostEvent } from "./messages.ts";

/** Checks within the limit. */
const CHECKS = 10;
/** A check that takes this many intervals to come shows that the supervisor was not running either. */
const LATE_INTERVALS = 2;
/** With less than this much of one core idle, a service may only be waiting for its turn. */
const SPARE_CORES = 0.2;
/** How many times longer a service is given on such a machine, and while it starts. */
const PATIENCE = 6;

export interface HangWatchOptions {
  limitMs: number;
  /** A clock that runs on while the machine sleeps. */
  now(): number;
  idleProcessorMs(): number;
  isSuspended(): boolean;
  ping(): void;
  /** Half way to the limit. */
  onSilent(): void;
  onHung(silentMs: number): void;
}

/** The time that all cores together have been idle. Waiting for the disk is not idle. */
export function idleProcessorMs(): number {
  return cpus().reduce((sum, { times }) => sum + times.idle, 0);
}

/**
 * Notices that a service's event loop has stopped. It asks over the supervisor's own channel, so the bus has no say.
 * It counts checks rather than time, so that a machine that slept is not blamed on the service.
 */
export class HangWatch {
  readonly #options: HangWatchOptions;
  readonly #intervalMs: number;
  readonly #timer: NodeJS.Timeout;
  #hasStarted = false;
  #askedAtMs: number | undefined;
  #checkedAtMs: number;
  #idleMs: number | undefined;
  /** A missed check adds `PATIENCE`, or one if the service has an excuse. */
  #score = 0;

  constructor(options: HangWatchOptions) {
    this.#options = options;
    this.#intervalMs = options.limitMs / CHECKS;
    this.#checkedAtMs = options.now();
    this.#timer = setInterval(() => this.#check(), this.#intervalMs).unref();
  }

  heard(event: HostEvent["type"]): void {
    if (event === "started") this.#hasStarted = true;
    this.#askedAtMs = undefined;
    this.#idleMs = undefined;
    this.#score = 0;
  }

  stop(): void {
    clearInterval(this.#timer);
  }

  #check(): void {
    const { now, ping, isSuspended, onSilent, onHung } = this.#options;
    const elapsedMs = now() - this.#checkedAtMs;
    this.#checkedAtMs += elapsedMs;
    if (this.#askedAtMs === undefined) {
      this.#askedAtMs = this.#checkedAtMs;
      ping();
      return;
    }
    const couldAnswer = this.#hadSpareTime(elapsedMs) && this.#hasStarted;
    const before = this.#score;
    if (elapsedMs > this.#intervalMs * LATE_INTERVALS) this.#score = 0;
    else this.#score += couldAnswer || isSuspended() ? PATIENCE : 1;

    const limit = CHECKS * PATIENCE;
    if (before < limit / 2 && this.#score >= limit / 2) onSilent();
    if (this.#score < limit) return;
    this.stop();
    onHung(this.#checkedAtMs - this.#askedAtMs);
  }

  /** The processors are read only during a silence, since that is slow on a machine with many. */
  #hadSpareTime(elapsedMs: number): boolean {
    const beforeMs = this.#idleMs;
    this.#idleMs = this.#options.idleProcessorMs();
    return beforeMs !== undefined && this.#idleMs - beforeMs >= elapsedMs * SPARE_CORES;
  }
}
