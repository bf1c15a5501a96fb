import { signal } from "@preact/signals";
import { perStation } from "../../shell/per-station.ts";
import type { Station } from "../../station.ts";
import { LIVE } from "./limit-book.ts";

export const chosenOwnerOf = perStation(() => signal(LIVE));

/** Whose limits the tab shows: the live swarm's, unless a show that still exists is chosen. */
export function ownerOf(station: Station): string {
  const chosen = chosenOwnerOf(station).value;
  return station.link.shows.value?.shows.some(({ id }) => id === chosen) ? chosen : LIVE;
}
