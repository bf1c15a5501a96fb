import { signal } from "@preact/signals";
import { perStation } from "../shell/per-station.ts";
import type { Station } from "../station.ts";

export const SAFETY = { id: "safety", dock: "right" } as const;

export type SafetyTab = "live" | "check" | "limits" | "compare";

export const safetyTabOf = perStation(() => signal<SafetyTab>("live"));

export function openSafety(station: Station, tab: SafetyTab): void {
  safetyTabOf(station).value = tab;
  station.layout.show(SAFETY);
}

export function showsSafety(station: Station, tab: SafetyTab): boolean {
  return station.layout.shows(SAFETY) && safetyTabOf(station).value === tab;
}
