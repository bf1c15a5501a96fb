import { signal } from "@preact/signals";
import { perStation } from "../shell/per-station.ts";
import type { Station } from "../station.ts";

export const VENUE = { id: "venue", dock: "right" } as const;

export type VenueTab = "stations" | "people" | "control" | "log";

export const venueTabOf = perStation(() => signal<VenueTab>("stations"));

export function openVenue(station: Station, tab: VenueTab): void {
  venueTabOf(station).value = tab;
  station.layout.show(VENUE);
}
