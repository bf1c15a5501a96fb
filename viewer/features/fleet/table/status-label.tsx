import type { JSX } from "preact";
import { Icon } from "#ui/widgets/icon.tsx";
import type { FleetStatus } from "./search.ts";
import { strings } from "./strings.ts";

/** The same shapes as in the scene: a ring for a stale position, a cross for a lost drone. */
const MARKS: Partial<Record<FleetStatus, string>> = {
  stale: "M10 4a6 6 0 1 0 0 12 6 6 0 0 0 0-12",
  lost: "M5 5l10 10M15 5L5 15",
};

export function StatusLabel({ status }: { status: FleetStatus }): JSX.Element {
  const mark = MARKS[status];
  return (
    <span class={mark ? "status-label warning" : "status-label"}>
      {mark && <Icon path={mark} />}
      {strings().statuses[status]}
    </span>
  );
}
