import { type DmxLevels, NO_DMX, withDmxChange } from "#contract/stream/dmx-levels.ts";
import { nowMs } from "#core/time/clock.ts";
import { type DmxFrame, DmxFrameSchema } from "#proto";
import { HEARTBEAT_MS, SILENCE_MS } from "../service/peers.ts";
import type { ServiceContext } from "../service/service.ts";

/** Of ingests that hear the same desks, the first is followed until another has been ahead of it for this long. */
const LEAD_MS = 150;

interface Heard {
  levels: DmxLevels;
  priorities: Map<number, number>;
  desks: Map<number, string>;
  atMs: number;
}

/** The levels that the ingests hear now. Those of an ingest that falls silent become unknown. */
export class DmxFeed {
  levels = NO_DMX;
  readonly #byIngest = new Map<string, Heard>();
  readonly #onChange: (levels: DmxLevels) => void;

  constructor({ bus, every }: Pick<ServiceContext, "bus" | "every">, onChange: (levels: DmxLevels) => void) {
    this.#onChange = onChange;
    bus.subscribe(DmxFrameSchema, (frame) => this.#take(frame));
    every(HEARTBEAT_MS, () => {
      const silent = [...this.#byIngest].filter(([, { atMs }]) => nowMs() - atMs > SILENCE_MS);
      for (const [instance] of silent) this.#byIngest.delete(instance);
      if (silent.length > 0) this.#merge();
    });
  }

  #take({ instance, update, priorities, desks }: DmxFrame): void {
    if (!update) return;
    this.#byIngest.set(instance, {
      levels: withDmxChange(this.#byIngest.get(instance)?.levels ?? NO_DMX, update),
      priorities: new Map(update.universes.map((universe, index) => [universe, priorities[index]])),
      desks: new Map(update.universes.map((universe, index) => [universe, desks[index]])),
      atMs: nowMs(),
    });
    this.#merge();
  }

  /** As between desks: the higher priority takes a universe, and equals give each slot's highest level. */
  #merge(): void {
    const merged = new Map<number, Uint8Array>();
    const best = new Map<number, number>();
    const all = [...this.#byIngest.values()];
    for (const heard of all) {
      const { levels, priorities } = heard;
      for (const [universe, slots] of levels) {
        if (all.length > 1 && leadOf(all, heard, universe) !== heard) continue;
        const [priority, rival] = [priorities.get(universe) ?? 0, best.get(universe) ?? -1];
        if (priority < rival) continue;
        const equal = priority === rival ? merged.get(universe) : undefined;
        merged.set(universe, equal?.map((level, slot) => Math.max(level, slots[slot])) ?? slots);
        best.set(universe, priority);
      }
    }
    this.levels = merged;
    this.#onChange(merged);
  }
}

/** The ingest whose levels count, among those that hear the same desks on a universe as `heard` does. */
function leadOf(all: Heard[], heard: Heard, universe: number): Heard | undefined {
  const desks = heard.desks.get(universe);
  const alike = desks ? all.filter((one) => one.desks.get(universe) === desks) : [heard];
  const newestMs = Math.max(...alike.map(({ atMs }) => atMs));
  return alike.find(({ atMs }) => newestMs - atMs < LEAD_MS);
}
