/** Node reads up to 32 datagrams in a turn of its loop, so this many turns get through a full receive buffer. */
const MAX_DRAIN_TURNS = 256;

/**
 * Times frames out, but only once the socket is empty. After a stall Node runs its timers before it reads, and a
 * time-out that acted at once would tear a frame whose rest is already waiting.
 */
export class FrameTimer {
  readonly #expire: (readUpToMs: number) => number;
  readonly #now: () => number;
  #timeout: NodeJS.Timeout | undefined;
  #draining: NodeJS.Immediate | undefined;
  #armedForMs = Number.POSITIVE_INFINITY;
  #hasRead = false;

  /** `expire` ends the frames that are due, and returns the next deadline. */
  constructor(expire: (readUpToMs: number) => number, now: () => number) {
    this.#expire = expire;
    this.#now = now;
  }

  /** Call it for every datagram. A deadline that moves away costs nothing: the timer fires early and is set again. */
  noteDatagram(deadlineMs: number): void {
    this.#hasRead = true;
    if (deadlineMs < this.#armedForMs && !this.#draining) this.#arm(deadlineMs);
  }

  stop(): void {
    clearTimeout(this.#timeout);
    clearImmediate(this.#draining);
  }

  #arm(deadlineMs: number): void {
    clearTimeout(this.#timeout);
    this.#armedForMs = deadlineMs;
    if (deadlineMs === Number.POSITIVE_INFINITY) return;
    const delayMs = Math.max(1, Math.ceil(deadlineMs - this.#now()));
    this.#timeout = setTimeout(() => this.#drain(this.#now(), MAX_DRAIN_TURNS), delayMs);
  }

  /** Sockets are read before immediates run, so a turn that reads nothing proves that all up to `firedAtMs` is in. */
  #drain(firedAtMs: number, turnsLeft: number): void {
    this.#hasRead = false;
    this.#draining = setImmediate(() => {
      this.#draining = undefined;
      if (this.#hasRead && turnsLeft > 0) this.#drain(firedAtMs, turnsLeft - 1);
      else this.#arm(this.#expire(firedAtMs));
    });
  }
}
