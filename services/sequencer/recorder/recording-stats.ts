import { type WarningFields, warningFields } from "#contract/messages/warnings.ts";
import { durationSOf, type RecordingIndex } from "#formats/recording/format.ts";
import type { ShowSummary } from "#proto";

/** The fields of a recording's summary that come from its file. */
export type RecordingStats = Pick<ShowSummary, "droneCount" | "durationS" | "sizeBytes" | "flownAtMs"> & WarningFields;

export function statsOf(index: RecordingIndex, sizeBytes: number): RecordingStats {
  const { ids, warnings, flownAtMs } = index.contents;
  const dated = flownAtMs !== undefined && { flownAtMs };
  return { droneCount: ids.length, durationS: durationSOf(index), ...warningFields(warnings), sizeBytes, ...dated };
}
