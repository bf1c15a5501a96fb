import type { ShowSummary } from "#client/index.ts";
import { showStrings } from "#session/shows/strings.ts";
import { formatDateTime } from "#ui/language/date-time.ts";
import { formatBytes } from "#ui/language/quantities.ts";
import { formatShowTime } from "#ui/language/show-time.ts";
import { strings } from "./strings.ts";

/** A recording is known by its date. */
export function factsOf(show: ShowSummary): string[] {
  const { kind, isRecording, createdAt, droneCount, durationS, sizeBytes } = show;
  const text = strings();
  const flownAt = show.flownAt ?? (show.isAutomatic ? show.startedAt : null);
  const dated = flownAt ? text.flown(formatDateTime(flownAt)) : text.added(formatDateTime(createdAt));
  const date = isRecording ? text.beingRecorded : dated;
  const first = kind === "recording" ? date : showStrings().kinds[kind];
  return [first, text.drones(droneCount), formatShowTime(durationS), formatBytes(sizeBytes)];
}

export function loadLabelOf({ kind }: ShowSummary): string {
  return kind === "recording" ? strings().replay : strings().load;
}
