import { signal } from "@preact/signals";
import { perSession, type Session } from "#session/session.ts";

export const VENUE = { id: "venue", dock: "right" } as const;

export type VenueTab = "stations" | "people" | "control" | "log";

export const venueTabOf = perSession(() => signal<VenueTab>("stations"));

export function openVenue(session: Session, tab: VenueTab): void {
  venueTabOf(session).value = tab;
  session.layout.show(VENUE);
}
