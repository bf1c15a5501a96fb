import { tlogMessages } from "#contract/messages/tlog.ts";
import { RecordingWriter } from "../recording-writer.ts";
import { packRoster } from "../roster-codec.ts";
import { type ImportTask, piecesOf } from "./import-task.ts";
import { assumptionsOf, beginRecording, LONGEST_FRAME_GAP_MS, stageIdsOf } from "./logs/log-recording.ts";
import { LogReports } from "./logs/log-reports.ts";
import { LogSurvey } from "./logs/log-survey.ts";
import { LogSwarm } from "./logs/log-swarm.ts";
import { LogTimeline } from "./logs/log-timeline.ts";

/** The log is read twice. This is the first pass's share of the progress. */
const SURVEY_SHARE = 0.3;
const MOST_LISTED_JUMPS = 10;
/** A logger that has not been told the date counts from 1970, 1980 or 2000. MAVLink is from 2009. */
const REAL_DATES_MS = { from: Date.UTC(2009, 0), to: Date.UTC(2100, 0) };

/** Writes a MAVLink telemetry log as a recording. */
export async function importTlog(task: ImportTask): Promise<void> {
  const { outPath, name, createdAtMs, firstId } = task;
  const log = new LogReports();
  const survey = new LogSurvey();
  for await (const reports of log.read(piecesOf(task, 0, SURVEY_SHARE))) survey.add(reports);
  const timeline = new LogTimeline(log.clock.steps, survey.clocks.settle());
  const endMs = timeline.timeMs(log.clock.steps.length, log.clock.timeMs);
  const ids = survey.idsOf(({ isPlaced }) => isPlaced);
  const stageIds = stageIdsOf(task.entry.name, ids, endMs / 1000, firstId);

  const swarm = new LogSwarm(survey, ids, stageIds);
  const date = flightDateOf(log, timeline);
  const writer = await RecordingWriter.create(outPath, { name, createdAtMs, ...date });
  let start: { timeMs: number; stretch: number } | undefined;
  let written = { timeMs: Number.NEGATIVE_INFINITY, stretch: 0 };
  const unmeasuredAfter = (stretch: number): number[] =>
    [...timeline.unmeasured].filter((unmeasured) => unmeasured > stretch);
  const write = async (timeMs: number, stretch: number): Promise<void> => {
    const frame = swarm.frame(timeMs);
    if (frame.ids.length === 0) return;
    start ??= { timeMs, stretch };
    const hasJumped =
      stretch > written.stretch && unmeasuredAfter(written.stretch).some((unmeasured) => unmeasured <= stretch);
    const utcMs = date.flownAtMs && date.flownAtMs + timeMs;
    await writer.addFrame({ ...frame, atMs: createdAtMs + timeMs, utcMs, isCut: frame.isCut === true || hasJumped });
    const roster = swarm.takeRoster(timeMs);
    if (roster) writer.addMessage("roster", packRoster(roster));
    written = { timeMs, stretch };
  };

  try {
    beginRecording(writer, survey);
    let timeMs = 0;
    for await (const reports of new LogReports().read(piecesOf(task, SURVEY_SHARE, 1))) {
      timeMs = Math.max(timeMs, timeline.timeMs(reports.stretch, reports.atMs));
      const hasChanged = swarm.add(reports, timeMs);
      writer.flight.addAircraft(createdAtMs + timeMs, swarm.takeAircraft(timeMs));
      if (hasChanged || timeMs - written.timeMs >= LONGEST_FRAME_GAP_MS) await write(timeMs, reports.stretch);
    }
    writer.flight.addAircraft(createdAtMs + timeMs, swarm.takeAircraft(timeMs, true));
    // Vehicles that have fallen silent must show as such for as long as the log goes on.
    if (endMs > written.timeMs) await write(endMs, log.clock.steps.length);
  } catch (error) {
    await writer.finish().catch(() => {});
    throw error;
  }

  const startMs = start?.timeMs ?? 0;
  const jumpsS = unmeasuredAfter(start?.stretch ?? 0).map((stretch) => (timeline.startMs(stretch) - startMs) / 1000);
  const times = jumpsS.slice(0, MOST_LISTED_JUMPS).map((timeS) => timeS.toFixed(1));
  if (times.length > 0) writer.addOmission({ code: "logClockJumped", params: { times: times.join(", ") } });
  const warnings = [
    ...assumptionsOf(survey, ids, stageIds),
    ...leftOutOf(log, survey, startMs / 1000),
    timeline.corrected > 0 && tlogMessages.tlogClockCorrected({ count: timeline.corrected }),
    jumpsS.length > 0 && tlogMessages.tlogClockUncorrected({ count: jumpsS.length }),
  ];
  await writer.finish(warnings.filter((warning) => typeof warning === "object"));
}

/** A clock that jumped was wrong before or after, and nothing says which. */
function flightDateOf({ clock }: LogReports, { corrected, unmeasured }: LogTimeline): { flownAtMs?: number } {
  const flownAtMs = Math.round((clock.firstUs ?? 0) / 1000);
  const isDate = flownAtMs >= REAL_DATES_MS.from && flownAtMs < REAL_DATES_MS.to;
  return isDate && corrected === 0 && unmeasured.size === 0 ? { flownAtMs } : {};
}

function leftOutOf({ records, faults }: LogReports, survey: LogSurvey, startS: number) {
  const unplaced = survey.idsOf(({ isPlaced }) => !isPlaced).length;
  return [
    startS >= 1 && tlogMessages.tlogStartsLate({ timeS: startS.toFixed(1) }),
    unplaced > 0 && tlogMessages.tlogUnplacedLeftOut({ count: unplaced }),
    records.badRecords > 0 && tlogMessages.tlogDamagedLeftOut({ count: records.badRecords }),
    records.skippedBytes > 0 && tlogMessages.tlogBytesLeftOut({ count: records.skippedBytes }),
    faults > 0 && tlogMessages.tlogInvalidLeftOut({ count: faults }),
  ];
}
