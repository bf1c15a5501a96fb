import { SHOW_LIMITS } from "#contract/limits/enums.ts";
import type { Omission } from "#contract/unchecked/omissions.ts";
import { MAX_DRONES } from "#core/drones/columns.ts";
import { formatIdRanges } from "#core/drones/id-ranges.ts";
import { ImportError } from "#formats/files/import-error.ts";
import { RecordingWriter } from "../recording-writer.ts";
import { type ImportTask, piecesOf } from "./import-task.ts";
import { LogReports } from "./log-reports.ts";
import { type LogOrigin, LogSurvey, type Vehicle } from "./log-survey.ts";
import { LogSwarm } from "./log-swarm.ts";
import { LogTimeline } from "./log-timeline.ts";

/** Of the work, which reads the log twice. */
const SURVEY_SHARE = 0.3;
/** While vehicles are heard but give no position, a replay still gets a frame this often, and sees them go stale. */
const LONGEST_FRAME_GAP_MS = 1000;
const MOST_LISTED_JUMPS = 10;

/** Writes a MAVLink telemetry log as a recording. */
export async function importTlog(task: ImportTask): Promise<void> {
  const { outPath, name, createdAtMs, firstId } = task;
  const log = new LogReports();
  const survey = new LogSurvey();
  for await (const reports of log.read(piecesOf(task, 0, SURVEY_SHARE))) survey.hear(reports);
  const timeline = new LogTimeline(log.clock.steps, survey.clocks.settle());
  const endMs = timeline.timeMs(log.clock.steps.length, log.clock.timeMs);
  const ids = survey.idsOf(({ isPlaced }) => isPlaced);
  checkLog(task.entry.name, endMs / 1000, ids.length, firstId ?? 0);
  const stageIds = firstId === undefined ? ids : ids.map((_, row) => firstId + row);

  const swarm = new LogSwarm(survey, ids, stageIds);
  const writer = await RecordingWriter.create(outPath, { name, createdAtMs });
  let start: { timeMs: number; stretch: number } | undefined;
  let written = { timeMs: Number.NEGATIVE_INFINITY, stretch: 0 };
  const untoldAfter = (stretch: number): number[] => [...timeline.untold].filter((untold) => untold > stretch);
  const write = async (timeMs: number, stretch: number): Promise<void> => {
    const frame = swarm.frame(timeMs);
    if (frame.ids.length === 0) return;
    start ??= { timeMs, stretch };
    const hasJumped = stretch > written.stretch && untoldAfter(written.stretch).some((untold) => untold <= stretch);
    await writer.addFrame({ ...frame, atMs: createdAtMs + timeMs, isCut: frame.isCut === true || hasJumped });
    const roster = swarm.takeRoster(timeMs);
    if (roster) writer.addMessage("roster", roster);
    written = { timeMs, stretch };
  };

  try {
    const { origin } = survey;
    if (origin) {
      const { latitude, longitude, altitudeM } = origin;
      writer.addMessage("status", { anchor: { isSet: true, latitude, longitude, altitudeM } });
    }
    for (const omission of omissionsOf(survey)) writer.addOmission(omission);
    let timeMs = 0;
    for await (const reports of new LogReports().read(piecesOf(task, SURVEY_SHARE, 1))) {
      timeMs = Math.max(timeMs, timeline.timeMs(reports.stretch, reports.atMs));
      const hasNews = swarm.hear(reports, timeMs);
      if (hasNews || timeMs - written.timeMs >= LONGEST_FRAME_GAP_MS) await write(timeMs, reports.stretch);
    }
    // Vehicles that have fallen silent must show as such for as long as the log goes on.
    if (endMs > written.timeMs) await write(endMs, log.clock.steps.length);
  } catch (error) {
    await writer.finish().catch(() => {});
    throw error;
  }

  const startMs = start?.timeMs ?? 0;
  const jumpsS = untoldAfter(start?.stretch ?? 0).map((stretch) => (timeline.startMs(stretch) - startMs) / 1000);
  const times = jumpsS.slice(0, MOST_LISTED_JUMPS).map((timeS) => timeS.toFixed(1));
  if (times.length > 0) writer.addOmission({ code: "logClockJumped", params: { times: times.join(", ") } });
  await writer.finish([
    ...assumptionsOf(survey, ids, stageIds),
    ...leftOutOf(log, survey, startMs / 1000),
    ...clockWarningsOf(timeline.corrected, jumpsS.length),
  ]);
}

function checkLog(entry: string, durationS: number, vehicles: number, firstId: number): void {
  if (vehicles === 0) {
    const cause =
      "No vehicle in this log gives a position, by GPS or in local coordinates, so there is nothing to show.";
    throw new ImportError({ entry }, `${cause} Import the log of a flight that had a position.`);
  }
  if (firstId + vehicles > MAX_DRONES) {
    const cause = `Its ${vehicles} vehicles do not fit from id ${firstId} on.`;
    throw new ImportError({ entry }, `${cause} Give a first id of at most ${MAX_DRONES - vehicles}.`);
  }
  if (durationS > SHOW_LIMITS.durationS) {
    const cause = `It is longer than the ${SHOW_LIMITS.durationS / 3600} hours that a show can last. Split it.`;
    throw new ImportError({ entry }, cause, 413);
  }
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

function assumptionsOf(survey: LogSurvey, ids: number[], stageIds: number[]): string[] {
  const { origin } = survey;
  const from = formatIdRanges(ids);
  const to = formatIdRanges(stageIds);
  const local = survey.idsOf(isOnlyLocal).length;
  const unlit = survey.idsOf(({ isPlaced, isLit }) => isPlaced && !isLit).length;
  return [
    origin && describeOrigin(origin),
    from !== to && `Drones are numbered in the order of their MAVLink ids: ${from} became ${to}.`,
    local > 0 && `Local coordinates are taken to start at the stage's origin (vehicles placed by them: ${local}).`,
    unlit > 0 && `Vehicles that report no LED colour are white (${unlit}).`,
  ].filter((warning) => typeof warning === "string");
}

function describeOrigin({ latitude, longitude, altitudeM, takeOffPoints }: LogOrigin): string {
  const place = `${latitude.toFixed(7)}°, ${longitude.toFixed(7)}°, ${altitudeM.toFixed(1)} m above sea level`;
  if (takeOffPoints > 1)
    return `The origin is the log's first GPS fix, at the median height of the take-off points: ${place}.`;
  const height = takeOffPoints > 0 ? "lowered to its take-off point" : "whose height above the ground it does not give";
  return `The origin is the log's first GPS fix, ${height}: ${place}.`;
}

function leftOutOf({ records, faults }: LogReports, survey: LogSurvey, startS: number): string[] {
  const unplaced = survey.idsOf(({ isPlaced }) => !isPlaced).length;
  return [
    startS >= 1 && `It starts at the first position, ${startS.toFixed(1)} s into the log.`,
    unplaced > 0 && `Vehicles that never give a position are left out (${unplaced}).`,
    records.badRecords > 0 && `Damaged records are left out (${records.badRecords}).`,
    records.skippedBytes > 0 && `Bytes outside any whole record are left out (${records.skippedBytes}).`,
    faults > 0 && `Messages with an impossible id or value are left out (${faults}).`,
  ].filter((warning) => typeof warning === "string");
}

function clockWarningsOf(corrected: number, untold: number): string[] {
  return [
    corrected > 0 && `Where the log's clock jumps, the vehicles' own clocks give the time (places: ${corrected}).`,
    untold > 0 &&
      `Where the log's clock jumps and no vehicle's clock tells by how much, no time passes (places: ${untold}).`,
  ].filter((warning) => typeof warning === "string");
}
