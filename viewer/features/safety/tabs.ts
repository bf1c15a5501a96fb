import { signal } from "@preact/signals";
import { perSession, type Session } from "#session/session.ts";

export const SAFETY = { id: "safety", dock: "right" } as const;

export type SafetyTab = "live" | "check" | "limits" | "compare";

export const safetyTabOf = perSession(() => signal<SafetyTab>("live"));

export function openSafety(session: Session, tab: SafetyTab): void {
  safetyTabOf(session).value = tab;
  session.layout.show(SAFETY);
}

export function showsSafety(session: Session, tab: SafetyTab): boolean {
  return session.layout.shows(SAFETY) && safetyTabOf(session).value === tab;
}
