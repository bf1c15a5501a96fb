// What recordings made from a ground station's log and from onboard logs have in common.
import { SHOW_LIMITS } from "#contract/limits/show-limits.ts";
import { tlogMessages } from "#contract/messages/tlog.ts";
import type { Omission } from "#contract/unchecked/omissions.ts";
import { MAX_DRONES } from "#core/drones/columns.ts";
import { formatIdRanges } from "#core/drones/id-ranges.ts";
import type { CodedMessage } from "#core/errors/coded-message.ts";
import { ImportError } from "#formats/files/import-error.ts";
import type { RecordingWriter } from "../../recording-writer.ts";
import type { LogOrigin, LogSurvey, Vehicle } from "./log-survey.ts";

/** While vehicles are heard but give no position, a replay still gets a frame this often, and sees them go stale. */
export const LONGEST_FRAME_GAP_MS = 1000;

/** The vehicles' ids in the recording. Throws for a log that no recording can hold. */
export function stageIdsOf(entry: string, ids: number[], durationS: number, firstId: number | undefined): number[] {
  const count = ids.length;
  const most = MAX_DRONES - count;
  if (count === 0) throw new ImportError(entry, tlogMessages.tlogNoPosition());
  if (firstId !== undefined && firstId > most)
    throw new ImportError(entry, tlogMessages.tlogIdsDoNotFit({ count, firstId, most }));
  if (durationS > SHOW_LIMITS.durationS) {
    throw new ImportError(entry, tlogMessages.tlogTooLong({ hours: SHOW_LIMITS.durationS / 3600 }), 413);
  }
  return firstId === undefined ? ids : ids.map((_, row) => firstId + row);
}

/** Writes the anchor, and what the survey found missing. */
export function beginRecording(writer: RecordingWriter, survey: LogSurvey): void {
  const { origin } = survey;
  if (origin) {
    const { latitude, longitude, altitudeM } = origin;
    writer.addMessage("status", { anchor: { isSet: true, latitude, longitude, altitudeM } });
  }
  for (const omission of omissionsOf(survey)) writer.addOmission(omission);
}

/** They name vehicles by their ids in the log. */
function omissionsOf(survey: LogSurvey): Omission[] {
  const unplaced = survey.idsOf(({ mayHaveFlownUnplaced }) => mayHaveFlownUnplaced);
  const local = survey.origin ? survey.idsOf(isOnlyLocal) : [];
  const omissions: Omission[] = [];
  if (unplaced.length > 0) omissions.push({ code: "aircraftUnplaced", params: { ids: formatIdRanges(unplaced) } });
  if (local.length > 0) omissions.push({ code: "localOriginUnknown", params: { ids: formatIdRanges(local) } });
  return omissions;
}

function isOnlyLocal({ isPlaced, firstFix }: Vehicle): boolean {
  return isPlaced && !firstFix;
}

export function assumptionsOf(survey: LogSurvey, ids: number[], stageIds: number[]): CodedMessage[] {
  const { origin } = survey;
  const from = formatIdRanges(ids);
  const to = formatIdRanges(stageIds);
  const local = survey.idsOf(isOnlyLocal).length;
  const unlit = survey.idsOf(({ isPlaced, isLit }) => isPlaced && !isLit).length;
  return [
    origin && describeOrigin(origin),
    from !== to && tlogMessages.tlogRenumbered({ from, to }),
    local > 0 && tlogMessages.tlogLocalOriginAssumed({ count: local }),
    unlit > 0 && tlogMessages.tlogUnlitAreWhite({ count: unlit }),
  ].filter((warning) => typeof warning === "object");
}

function describeOrigin({ latitude, longitude, altitudeM, takeOffPoints }: LogOrigin): CodedMessage {
  const place = { latitude: latitude.toFixed(7), longitude: longitude.toFixed(7), altitudeM: altitudeM.toFixed(1) };
  if (takeOffPoints > 1) return tlogMessages.tlogOriginAtMedian(place);
  return takeOffPoints > 0 ? tlogMessages.tlogOriginAtTakeOff(place) : tlogMessages.tlogOriginAtFix(place);
}
