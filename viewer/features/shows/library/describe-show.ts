import type { ShowSummary } from "#client/index.ts";
import { showStrings } from "#session/shows/strings.ts";
import { formatDateTime } from "#ui/language/date-time.ts";
import { formatBytes } from "#ui/language/quantities.ts";
import { formatShowTime } from "#ui/language/show-time.ts";
import { strings } from "./strings.ts";

/** A recording is known by its date. That of an imported log is the import's, not the flight's, so it reads "Added". */
export function factsOf({ kind, isRecording, createdAt, droneCount, durationS, sizeBytes }: ShowSummary): string[] {
  const text = strings();
  const date = isRecording ? text.beingRecorded : text.added(formatDateTime(createdAt));
  const first = kind === "recording" ? date : showStrings().kinds[kind];
  return [first, text.drones(droneCount), formatShowTime(durationS), formatBytes(sizeBytes)];
}

export function loadLabelOf({ kind }: ShowSummary): string {
  return kind === "recording" ? strings().replay : strings().load;
}
