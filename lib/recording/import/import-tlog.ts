import { SHOW_LIMITS } from "../../api/words.ts";
import { MAX_DRONES } from "../../columns/columns.ts";
import { formatIdRanges } from "../../drones/id-ranges.ts";
import { ImportError } from "../../import/import-error.ts";
import { MAX_LOG_SILENCE_S } from "../../sending/log-clock.ts";
import { RecordingWriter } from "../recording-writer.ts";
import { type ImportTask, piecesOf } from "./import-task.ts";
import { LogReports } from "./log-reports.ts";
import { type LogOrigin, LogSurvey } from "./log-survey.ts";
import { LogSwarm } from "./log-swarm.ts";

/** Of the work, which reads the log twice. */
const SURVEY_SHARE = 0.3;

/** Writes a MAVLink telemetry log as a recording. */
export async function importTlog(task: ImportTask): Promise<void> {
  const { outPath, name, createdAtMs, firstId = 0 } = task;
  const log = new LogReports();
  const survey = new LogSurvey();
  for await (const reports of log.read(piecesOf(task, 0, SURVEY_SHARE))) survey.hear(reports);
  checkLog(task.entry.name, log, survey.ids.length, firstId);

  const swarm = new LogSwarm(survey.ids, firstId, survey.origin);
  const writer = await RecordingWriter.create(outPath, { name, createdAtMs });
  let startMs: number | undefined;
  try {
    for await (const reports of new LogReports().read(piecesOf(task, SURVEY_SHARE, 1))) {
      if (!swarm.hear(reports)) continue;
      const frame = swarm.frame();
      if (frame.ids.length > 0) startMs ??= reports.atMs;
      await writer.addFrame({ ...frame, atMs: createdAtMs + reports.atMs });
    }
  } catch (error) {
    await writer.finish().catch(() => {});
    throw error;
  }
  await writer.finish([...assumptionsOf(survey, swarm, firstId), ...omissionsOf(log, survey, (startMs ?? 0) / 1000)]);
}

function checkLog(entry: string, log: LogReports, vehicles: number, firstId: number): void {
  if (vehicles === 0) {
    const cause =
      "No vehicle in this log gives a position, by GPS or in local coordinates, so there is nothing to show.";
    throw new ImportError({ entry }, `${cause} Import the log of a flight that had a position.`);
  }
  if (firstId + vehicles > MAX_DRONES) {
    const cause = `Its ${vehicles} vehicles do not fit from id ${firstId} on.`;
    throw new ImportError({ entry }, `${cause} Give a first id of at most ${MAX_DRONES - vehicles}.`);
  }
  if (log.clock.timeS > SHOW_LIMITS.durationS) {
    const cause = `It is longer than the ${SHOW_LIMITS.durationS / 3600} hours that a show can last. Split it.`;
    throw new ImportError({ entry }, cause, 413);
  }
}

function assumptionsOf(survey: LogSurvey, swarm: LogSwarm, firstId: number): string[] {
  const { ids, origin, counts } = survey;
  const from = formatIdRanges(Uint16Array.from(ids));
  const to = formatIdRanges(Uint16Array.from(ids, (_, row) => firstId + row));
  const local = swarm.localRows.size;
  return [
    origin && describeOrigin(origin),
    from !== to && `Drones are numbered in the order of their MAVLink ids: ${from} became ${to}.`,
    local > 0 && `Local coordinates are taken to start at the stage's origin (vehicles placed by them: ${local}).`,
    counts.unlit > 0 && `Vehicles that report no LED colour are white (${counts.unlit}).`,
  ].filter((warning) => typeof warning === "string");
}

function describeOrigin({ latitude, longitude, altitudeM, isOnGround }: LogOrigin): string {
  const place = `${latitude.toFixed(7)}°, ${longitude.toFixed(7)}°, ${altitudeM.toFixed(1)} m above sea level`;
  const height = isOnGround ? "lowered to its take-off point" : "whose height above the ground it does not give";
  return `The origin is the log's first GPS fix, ${height}: ${place}.`;
}

function omissionsOf({ records, clock, faults }: LogReports, { counts }: LogSurvey, startS: number): string[] {
  return [
    startS >= 1 && `It starts at the first position, ${startS.toFixed(1)} s into the log.`,
    counts.unplaced > 0 && `Vehicles that never give a position are left out (${counts.unplaced}).`,
    records.badRecords > 0 && `Damaged records are left out (${records.badRecords}).`,
    records.skippedBytes > 0 && `Bytes outside any whole record are left out (${records.skippedBytes}).`,
    faults > 0 && `Messages with an impossible id or value are left out (${faults}).`,
    clock.jumps > 0 &&
      `Where the log's clock goes back or skips over ${MAX_LOG_SILENCE_S} s, no time passes (places: ${clock.jumps}).`,
  ].filter((warning) => typeof warning === "string");
}
