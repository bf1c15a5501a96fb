import { type WarningFields, warningFields } from "#contract/messages/warnings.ts";
import { durationSOf, type RecordingIndex } from "#formats/recording/format.ts";
import { lightingIn } from "#formats/recording/lighting.ts";
import { startedAtMsOf } from "#formats/recording/migration.ts";
import type { ShowSummary } from "#proto";
import { givenIn } from "#runtime/service/show-control-options.ts";

/** The fields of a recording's summary that come from its file. */
export type RecordingStats = Pick<
  ShowSummary,
  "droneCount" | "durationS" | "sizeBytes" | "flownAtMs" | "startedAtMs" | "isAutomatic" | "staging"
> &
  WarningFields;

export function statsOf(index: RecordingIndex, sizeBytes: number): RecordingStats {
  const { ids, warnings, flownAtMs, isAutomatic = false } = index.contents;
  const dates = givenIn({ flownAtMs, startedAtMs: startedAtMsOf(index) });
  return {
    droneCount: ids.length,
    durationS: durationSOf(index),
    ...warningFields(warnings),
    sizeBytes,
    isAutomatic,
    staging: lightingIn(index),
    ...dates,
  };
}
