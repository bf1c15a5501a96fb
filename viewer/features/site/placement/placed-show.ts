import type { Signal } from "@preact/signals";
import { keptDraft } from "#session/controls/kept-draft.ts";
import { perSession, type Session } from "#session/session.ts";
import { chosenShowId } from "#session/shows/chosen-show.ts";
import type { Draft } from "#ui/forms/use-form.ts";

export function placementDraftOf(session: Session, showId: string): Signal<Draft> {
  return keptDraft(session, `placement ${showId}`);
}

/** The show that was chosen in the Placement panel. A show that a colleague loads does not interrupt the typing. */
export const placedShowIdOf = perSession((session) =>
  chosenShowId(session.link, (showId) => Object.keys(placementDraftOf(session, showId).peek()).length > 0),
);
