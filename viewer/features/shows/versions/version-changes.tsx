import type { JSX } from "preact";
import type { VersionChanges } from "#client/index.ts";
import { formatIdRanges } from "#core/drones/id-ranges.ts";
import { formatCount, formatMetres, NO_VALUE } from "#ui/language/quantities.ts";
import { formatShowTime } from "#ui/language/show-time.ts";
import { Notes } from "#ui/widgets/notes.tsx";
import { strings } from "./strings.ts";

const LISTS = ["addedIds", "removedIds", "pathChangedIds", "colorChangedIds", "takeOffMovedIds"] as const;
const MOST_RANGES = 8;

export function Changes({ changes, isOpen }: { changes: VersionChanges; isOpen: boolean }): JSX.Element {
  const text = strings();
  const { durationS, verdict, farthestTakeOffMoveM } = changes;
  const lists = LISTS.filter((list) => changes[list].length > 0);
  const verdicts = [verdict.before, verdict.after].map((one) => (one ? text.verdicts[one] : NO_VALUE));
  return (
    <details open={isOpen}>
      <summary class="hint">{text.changesFrom(changes.fromVersion)}</summary>
      <p class={verdict.after === "passed" ? undefined : "warning"}>{text.line(text.check, verdicts.join(" → "))}</p>
      {lists.length === 0 && <p>{text.sameFlight}</p>}
      {lists.map((list) => (
        <p key={list}>{text.line(text.drones[list], dronesText(changes[list]))}</p>
      ))}
      {farthestTakeOffMoveM > 0 && <p>{text.line(text.farthest, formatMetres(farthestTakeOffMoveM * 100, 2))}</p>}
      {durationS.before !== durationS.after && (
        <p>{text.line(text.duration, `${formatShowTime(durationS.before)} → ${formatShowTime(durationS.after)}`)}</p>
      )}
      <Notes notes={changes.notes} />
    </details>
  );
}

function dronesText(ids: number[]): string {
  const ranges = formatIdRanges(ids).split(/, ?/);
  const shown = ranges.length > MOST_RANGES ? [...ranges.slice(0, MOST_RANGES), "…"] : ranges;
  return `${formatCount(ids.length)} (#${shown.join(", ")})`;
}
