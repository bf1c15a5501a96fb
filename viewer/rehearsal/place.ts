import { signal } from "@preact/signals";
import { perStation } from "../shell/per-station.ts";
import type { Station } from "../station.ts";
import { deskOf } from "./desk.ts";

export const REHEARSE = { id: "rehearse", dock: "right" } as const;

export type RehearseTab = "flight" | "dropZone";

export const rehearseTabOf = perStation(() => signal<RehearseTab>("flight"));

export function openRehearse(station: Station, showId: string): void {
  deskOf(station).chosenId.value = showId;
  rehearseTabOf(station).value = "flight";
  station.layout.show(REHEARSE);
}
