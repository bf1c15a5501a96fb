import { signal } from "@preact/signals";
import { useNeedToEdit } from "../../people/allowed.tsx";
import type { Need } from "../../people/needs.ts";
import { perStation } from "../../shell/per-station.ts";
import type { Station } from "../../station.ts";
import { LIVE } from "./limit-book.ts";

export const chosenOwnerOf = perStation(() => signal(LIVE));

/** Whose limits the tab shows: the live swarm's, unless a show that still exists is chosen. */
export function ownerOf(station: Station): string {
  const chosen = chosenOwnerOf(station).value;
  return station.link.shows.value?.shows.some(({ id }) => id === chosen) ? chosen : LIVE;
}

/** The live limits are a setting of the venue; a show's are part of the show. */
export function useNeedToChange(owner: string): Need {
  const needToEdit = useNeedToEdit(owner);
  return owner === LIVE ? "settings" : needToEdit;
}
