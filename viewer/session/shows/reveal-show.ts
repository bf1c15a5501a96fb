import { signal } from "@preact/signals";
import type { ShowSummary } from "#client/index.ts";
import { perSession, type Session } from "../session.ts";

/** Stands until the show's card has scrolled into view, since its panel may have to load first. */
export const revealRequestOf = perSession(() => signal<{ showId: string; opensMenu: boolean } | undefined>());

export function panelListing({ kind }: Pick<ShowSummary, "kind">): "shows" | "recordings" {
  return kind === "recording" ? "recordings" : "shows";
}

/** Opens the panel that lists a show, at its card. */
export function revealShow(session: Session, show: ShowSummary, { opensMenu = false } = {}): void {
  session.layout.show(panelListing(show));
  revealRequestOf(session).value = { showId: show.id, opensMenu };
}
