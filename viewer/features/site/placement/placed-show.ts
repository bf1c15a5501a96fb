import type { Signal } from "@preact/signals";
import type { ShowSummary } from "#client/index.ts";
import { keptDraft } from "#session/controls/kept-draft.ts";
import { perSession, type Session } from "#session/session.ts";
import { chosenShowId } from "#session/shows/chosen-show.ts";
import { newestFirst } from "#session/shows/newest-first.ts";
import type { Draft } from "#ui/forms/use-form.ts";

export function placementDraftOf(session: Session, showId: string): Signal<Draft> {
  return keptDraft(session, `placement ${showId}`);
}

/** The show that was chosen in the Placement panel. A show that a colleague loads does not interrupt the typing. */
export const placedShowIdOf = perSession((session) =>
  chosenShowId(session.link, (showId) => Object.keys(placementDraftOf(session, showId).peek()).length > 0),
);

/** Newest first. A recording lies where it was flown. */
export function placeableShows({ link }: Session): ShowSummary[] {
  return link.shows.value?.shows.filter(({ kind }) => kind === "curves").sort(newestFirst) ?? [];
}

/** The chosen show, or else the loaded one, or else the newest. */
export function showToPlace(session: Session): ShowSummary | undefined {
  const shows = placeableShows(session);
  const withId = (wanted: string | undefined): ShowSummary | undefined => shows.find(({ id }) => id === wanted);
  return withId(placedShowIdOf(session).value) ?? withId(session.link.loadedShow.value?.id) ?? shows.at(0);
}
