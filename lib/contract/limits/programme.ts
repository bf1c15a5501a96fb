import { type PROGRAMME_SOURCES, SCREEN_BACKGROUNDS, type SCREEN_STATES } from "./api-enums.ts";

export type ProgrammeSource = (typeof PROGRAMME_SOURCES.all)[number];
export type ScreenBackground = (typeof SCREEN_BACKGROUNDS.all)[number];
export type ScreenState = (typeof SCREEN_STATES.all)[number];

export const DEFAULT_PROGRAMME = { source: "fleet", view: { camera: "overview", track: true } } as const;

/** The screen has faded out, or cannot be heard, and the operators must know. */
export function isScreenInTrouble(state: ScreenState | "unknown"): boolean {
  return state === "stale" || state === "noPlan" || state === "noGraphics" || state === "disconnected";
}

/** What a query's `background` asks for. Undefined if it names none that exists. */
export function backgroundIn(query: string): ScreenBackground | undefined {
  const name = new URLSearchParams(query).get("background")?.trim().toLowerCase() || "sky";
  return SCREEN_BACKGROUNDS.all.find((background) => background === name);
}
