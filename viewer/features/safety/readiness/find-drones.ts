import { computed } from "@preact/signals";
import type { Readiness } from "#contract/api/readiness-schemas.ts";
import type { Session } from "#session/session.ts";
import { feedOf } from "./session-feed.ts";
import { strings } from "./strings.ts";
import { labelOf } from "./wording.ts";

/** Drones to highlight. They are picked anew from every answer, so one that is mended drops out. */
export interface DroneSet {
  key: string;
  label(): string;
  idsIn(readiness: Readiness): number[];
}

export const NOT_READY: DroneSet = {
  key: "notReady",
  label: () => strings().notReadyOrUnknown,
  idsIn: ({ notReadyIds, unknownIds }) => [...notReadyIds, ...unknownIds].sort((a, b) => a - b),
};

export function withReason(code: string, among: "fleet" | "spares"): DroneSet {
  return {
    key: `${among} ${code}`,
    label: () => (among === "spares" ? `${strings().spares} · ${labelOf(code)}` : labelOf(code)),
    idsIn: (readiness) =>
      (among === "spares" ? readiness.spares : readiness).reasons.find((one) => one.code === code)?.droneIds ?? [],
  };
}

export function findDrones(session: Session, { key, label, idsIn }: DroneSet): void {
  const { selection, layout } = session;
  const { current } = feedOf(session);
  selection.highlight.value = { key, label, ids: computed(() => current.value && idsIn(current.value)) };
  // A phone has one panel, and the reasons must stay.
  if (layout.screen.value === "phone" || layout.shows("glance")) return;
  layout.show("glance");
  // On a tablet the tiles take the Clock's room, so they give it back.
  const workspace = layout.workspace.value;
  const stop = selection.highlight.subscribe((highlight) => {
    if (highlight) return;
    stop();
    if (layout.workspace.value === workspace) layout.close("glance");
  });
}

export function isFound({ selection }: Session, { key }: DroneSet): boolean {
  return selection.highlight.value?.key === key;
}

export function toggleFound(session: Session, set: DroneSet): void {
  if (isFound(session, set)) session.selection.highlight.value = undefined;
  else findDrones(session, set);
}
