import { useRef } from "preact/hooks";
import type { Link } from "./link.ts";
import { usePoll } from "./use-poll.ts";

const LOOK_EVERY_MS = 1000;

export type AircraftNames = ReadonlyMap<number, string>;

/** What aircraft are called at their source. They are fetched only when other aircraft are heard. */
export function useAircraftNames(link: Link): AircraftNames {
  const known = useRef<{ ids: Uint16Array; names: AircraftNames }>({ ids: new Uint16Array(), names: new Map() });
  usePoll(link, "names", LOOK_EVERY_MS, async () => {
    const ids = link.roster.peek().aircraftIds;
    const before = known.current.ids;
    if (ids === before || (ids.length === before.length && ids.every((id, index) => id === before[index]))) return;
    const { names } = await link.stage.getAircraftNames();
    known.current = { ids, names: new Map(names.map(({ id, name }) => [id, name])) };
  });
  return known.current.names;
}
