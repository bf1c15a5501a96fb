/** At this interval, no station waits as much as 250 ms for a message. */
export const TICK_MS = 100;

/** Runs periodic tasks while any station is connected. */
export class Ticker {
  readonly #hasStations: () => boolean;
  readonly #tasks: Array<() => void> = [];
  #timer: NodeJS.Timeout | undefined;

  constructor(hasStations: () => boolean) {
    this.#hasStations = hasStations;
  }

  /** The task also runs once after the last station has left. */
  add(task: () => void): void {
    this.#tasks.push(task);
  }

  /** Call it when a station joins. */
  start(): void {
    this.#timer ??= setInterval(() => this.#tick(), TICK_MS).unref();
  }

  #tick(): void {
    for (const task of this.#tasks) task();
    if (this.#hasStations()) return;
    clearInterval(this.#timer);
    this.#timer = undefined;
  }
}
