import { type DmxChange, dmxChange, NO_DMX } from "#contract/stream/dmx-levels.ts";
import { nowMs } from "#core/time/clock.ts";
import type { UniverseTable } from "./universe-table.ts";

/** A DMX line carries 44 frames a second. */
const LEAST_GAP_MS = 20;
/** A desk sends its universes in a burst, which should make one message. */
const GATHER_MS = 2;

export type PublishLevels = (update: DmxChange, drivers: { priorities: Uint8Array; desks: string[] }) => unknown;

/** Hands the table's changes on, one message at a time, so that nothing queues however much is sent. */
export class LevelPublisher {
  readonly #table: UniverseTable;
  readonly #publish: PublishLevels;
  #sent = NO_DMX;
  #sentAtMs = 0;
  #isBusy = false;
  #owesWhole = false;

  constructor(table: UniverseTable, publish: PublishLevels) {
    this.#table = table;
    this.#publish = publish;
  }

  /** Call it whenever the table may have changed. */
  offer(): void {
    if (this.#isBusy || !(this.#table.hasChanged || this.#owesWhole)) return;
    this.#isBusy = true;
    setTimeout(() => void this.#send(), Math.max(GATHER_MS, this.#sentAtMs + LEAST_GAP_MS - nowMs()));
  }

  /** Repeats every universe, for whoever has missed a message. */
  repeat(): void {
    this.#owesWhole = this.#sent.size > 0;
    this.offer();
  }

  async #send(): Promise<void> {
    const { levels, ...drivers } = this.#table.output();
    const update = dmxChange(this.#owesWhole ? NO_DMX : this.#sent, levels);
    const isNews = update.changed.length > 0 || levels.size !== this.#sent.size;
    this.#sent = levels;
    this.#owesWhole = false;
    if (isNews) {
      this.#sentAtMs = nowMs();
      await this.#publish(update, drivers);
    }
    this.#isBusy = false;
    this.offer();
  }
}
