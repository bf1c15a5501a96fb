import { DMX_SLOTS } from "#contract/stream/dmx-levels.ts";
import type { Source } from "./source.ts";

export interface Merged {
  levels: Uint8Array;
  /** The highest of any slot. */
  priority: number;
  /** The sources that have a say in some slot. */
  winners: Source[];
}

type Driving = Source & { levels: Uint8Array };

const NOT_DRIVING = -1;

/**
 * Each slot goes to the highest priority, and among equals to the highest level. With `ltp`, only the latest of the
 * Art-Net senders takes part. Unset if no source drives any slot.
 */
export function merge(sources: Iterable<Source>, artnetMerge: "htp" | "ltp"): Merged | undefined {
  const driving = [...sources].filter((source): source is Driving => source.levels !== undefined);
  const artnet = driving.filter(({ protocol }) => protocol === "artnet").sort((a, b) => b.heardAtMs - a.heardAtMs);
  const overtaken = artnetMerge === "ltp" ? artnet.slice(1) : [];
  const rivals = driving.filter((source) => !overtaken.includes(source));
  if (rivals.length === 1 && !rivals[0].slotPriorities)
    return { levels: rivals[0].levels, priority: rivals[0].priority, winners: [...rivals, ...overtaken] };

  const levels = new Uint8Array(DMX_SLOTS);
  const best = new Int16Array(DMX_SLOTS).fill(NOT_DRIVING);
  for (const source of rivals) {
    for (let slot = 0; slot < DMX_SLOTS; slot++) {
      const priority = priorityOf(source, slot);
      if (priority === NOT_DRIVING || priority < best[slot]) continue;
      levels[slot] = Math.max(source.levels[slot], priority === best[slot] ? levels[slot] : 0);
      best[slot] = priority;
    }
  }
  const winners = driving.filter((source) =>
    best.some((priority, slot) => priority !== NOT_DRIVING && priority === priorityOf(source, slot)),
  );
  return winners.length > 0 ? { levels, priority: best.reduce((a, b) => Math.max(a, b)), winners } : undefined;
}

/** A slot's own priority of 0 means that the source does not drive it. A packet's 0 is merely the lowest. */
function priorityOf({ slotPriorities, priority }: Source, slot: number): number {
  return slotPriorities ? slotPriorities.slots[slot] || NOT_DRIVING : priority;
}
