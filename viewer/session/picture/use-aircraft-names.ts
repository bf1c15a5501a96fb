import { useRef } from "preact/hooks";
import { sameElements } from "#core/drones/columns.ts";
import type { Link } from "../link/link.ts";
import { usePoll } from "../link/use-poll.ts";
import type { Picture } from "./picture.ts";
import type { AircraftNames } from "./picture-source.ts";

const LOOK_EVERY_MS = 1000;
const NO_NAMES: AircraftNames = new Map();

/** What the aircraft in the picture are called at their source. They are fetched only when other aircraft are heard. */
export function useAircraftNames({ link, picture }: { link: Link; picture: Picture }): AircraftNames {
  const source = picture.source.value;
  const known = useRef<{ key: string; ids: Uint16Array; names: AircraftNames }>(undefined);
  const current = () => (known.current?.key === source.key ? known.current : undefined);
  usePoll(link, source.key, LOOK_EVERY_MS, async () => {
    const ids = source.facts.roster.peek().aircraftIds;
    if (sameElements(ids, current()?.ids ?? [])) return;
    known.current = { key: source.key, ids, names: await source.readNames() };
  });
  return current()?.names ?? NO_NAMES;
}
