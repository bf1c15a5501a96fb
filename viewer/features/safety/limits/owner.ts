import { signal } from "@preact/signals";
import type { Need } from "#session/access/access.ts";
import { useNeedToEdit } from "#session/controls/allowed.tsx";
import type { Session } from "#session/session.ts";
import { perSession } from "#session/session.ts";
import { LIVE } from "./limits-store.ts";

export const chosenOwnerOf = perSession(() => signal(LIVE));

/** Whose limits the tab shows: the live swarm's, unless a show that still exists is chosen. */
export function ownerOf(session: Session): string {
  const chosen = chosenOwnerOf(session).value;
  return session.link.shows.value?.shows.some(({ id }) => id === chosen) ? chosen : LIVE;
}

/** The live limits are a setting of the venue; a show's are part of the show. */
export function useNeedToChange(owner: string): Need {
  const needToEdit = useNeedToEdit("patchShowLimits", owner);
  return owner === LIVE ? "patchLiveLimits" : needToEdit;
}
