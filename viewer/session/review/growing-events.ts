import { signal } from "@preact/signals";
import type { FlightEvents } from "#contract/api/event-schemas.ts";

/** The server reads all of a recording's events for each answer, so the next waits this many times as long as one took. */
const REST = { leastMs: 1500, mostMs: 6000, times: 10 };

/** A list of a recording's events, which is fetched again as that grows. */
export class GrowingEvents {
  /** Undefined until the first answer. */
  readonly list = signal<FlightEvents | undefined>();
  /** The last request failed. */
  readonly hasFailed = signal(false);
  readonly #read: () => Promise<FlightEvents>;
  #request: Promise<void> | undefined;
  #version: string | undefined;
  #restsUntilMs = 0;

  constructor(read: () => Promise<FlightEvents>) {
    this.#read = read;
  }

  /** Call it as often as you like, with a `version` that changes as the recording does. It never rejects. */
  async update(version: string): Promise<void> {
    if (version !== this.#version && performance.now() >= this.#restsUntilMs) this.#request ??= this.#fetch(version);
    await this.#request;
  }

  async #fetch(version: string): Promise<void> {
    const startMs = performance.now();
    const list = await this.#read().catch(() => undefined);
    const restMs = list ? (performance.now() - startMs) * REST.times : 0;
    this.#restsUntilMs = performance.now() + Math.min(Math.max(restMs, REST.leastMs), REST.mostMs);
    this.#request = undefined;
    this.hasFailed.value = !list;
    if (!list) return;
    this.#version = version;
    this.list.value = list;
  }
}
