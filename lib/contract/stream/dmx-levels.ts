import type { DmxUpdate } from "#proto";

export const DMX_SLOTS = 512;

/**
 * The 512 levels of each universe that a desk drives, by its number from 1. One that is missing is unknown, not dark.
 * Neither the map nor its arrays are ever changed, so they may be kept.
 */
export type DmxLevels = ReadonlyMap<number, Uint8Array>;
export const NO_DMX: DmxLevels = new Map();

export type DmxChange = Pick<DmxUpdate, "universes" | "changed" | "levels">;

/** What turns `before` into `after`. A universe counts as changed unless both have the very same array. */
export function dmxChange(before: DmxLevels, after: DmxLevels): DmxChange {
  const changed = [...after].filter(([universe, slots]) => slots !== before.get(universe));
  const levels = new Uint8Array(changed.length * DMX_SLOTS);
  for (const [index, [, slots]] of changed.entries()) levels.set(slots, index * DMX_SLOTS);
  return { universes: [...after.keys()], changed: changed.map(([universe]) => universe), levels };
}

/** A universe whose levels were missed stays unknown until they come. */
export function withDmxChange(before: DmxLevels, { universes, changed, levels }: DmxChange): DmxLevels {
  if (levels.length !== changed.length * DMX_SLOTS) throw new RangeError("A DMX update has the wrong length.");
  const starts = new Map(changed.map((universe, index) => [universe, index * DMX_SLOTS]));
  const after = new Map<number, Uint8Array>();
  for (const universe of universes) {
    const start = starts.get(universe);
    // A copy, since a view would keep its whole message alive, and take it along to another thread.
    const slots =
      start === undefined ? before.get(universe) : new Uint8Array(levels.subarray(start, start + DMX_SLOTS));
    if (slots) after.set(universe, slots);
  }
  return after;
}
