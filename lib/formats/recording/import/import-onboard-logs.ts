import { fleetLogMessages } from "#contract/messages/fleet-logs.ts";
import { formatIdRanges } from "#core/drones/id-ranges.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import { type FileSet, labelOf } from "#formats/files/file-set.ts";
import { ImportError } from "#formats/files/import-error.ts";
import { RecordingWriter } from "../recording-writer.ts";
import { packRoster } from "../roster-codec.ts";
import type { ImportTask } from "./import-task.ts";
import { assumptionsOf, beginRecording, LONGEST_FRAME_GAP_MS, stageIdsOf } from "./logs/log-recording.ts";
import { LogSurvey } from "./logs/log-survey.ts";
import { LogSwarm } from "./logs/log-swarm.ts";
import { type AircraftBoot, identify } from "./onboard/aircraft-ids.ts";
import { flightsOf } from "./onboard/flights.ts";
import { omissionsOf, warningsOf } from "./onboard/left-out.ts";
import { eventsOf } from "./onboard/log-events.ts";
import { everyReport, surveyReports } from "./onboard/merge-boots.ts";
import { readLogs } from "./onboard/read-logs.ts";

/** Of the progress. */
const READING_SHARE = 0.5;

/** Writes the ArduPilot and PX4 logs of one flight as a recording, whose time 0 is the first position. */
export async function importOnboardLogs(fileSet: FileSet, task: Omit<ImportTask, "entry">): Promise<void> {
  const { outPath, name, createdAtMs, progress } = task;
  const label = labelOf(fileSet);
  const logs = await readLogs(fileSet.entries, (share) => progress(share * READING_SHARE));
  if (logs.boots.length === 0 && logs.unread.length > 0) throw new RequestFailure(400, logs.unread[0].reason);
  const flights = flightsOf(logs.boots.filter(({ tracks }) => tracks.length > 0));
  if (flights.length === 0) throw new ImportError(label, fleetLogMessages.logsHaveNoPosition());

  const [flight] = flights;
  const [first] = flight.boots;
  // In this order, so that the first position's time is exactly 0.
  const boots = identify(flight.boots).map((boot) => ({
    ...boot,
    shiftMs: boot.shiftMs - first.shiftMs - first.fromMs,
  }));
  const endMs = boots.reduce((lastMs, { toMs, shiftMs }) => Math.max(lastMs, toMs + shiftMs), 0);
  const ids = [...new Set(boots.map(({ id }) => id))].sort((a, b) => a - b);
  const stageIds = stageIdsOf(label, ids, endMs / 1000, task.firstId);
  const survey = new LogSurvey();
  for (const reports of surveyReports(boots, endMs)) survey.add(reports);

  const swarm = new LogSwarm(survey, ids, stageIds);
  const stageIdOf = new Map(ids.map((id, row) => [id, stageIds[row]]));
  const events = eventsOf(boots.map((boot) => ({ ...boot, id: stageIdOf.get(boot.id) ?? boot.id }))).reverse();
  const date = flight.clock === "gps" ? { flownAtMs: Math.round(flight.fromMs) } : {};
  const writer = await RecordingWriter.create(outPath, { name, createdAtMs, ...date });
  try {
    beginRecording(writer, survey);
    for (const omission of omissionsOf(logs, flights)) writer.addOmission(omission);
    let writtenMs = Number.NEGATIVE_INFINITY;
    for (const reports of everyReport(boots, endMs)) {
      const timeMs = reports.atMs;
      const [atMs, isLast] = [createdAtMs + timeMs, timeMs >= endMs];
      const hasChanged = swarm.add(reports, timeMs);
      for (let event = events.at(-1); event && (isLast || event.timeMs <= timeMs); event = events.at(-1)) {
        writer.flight.addEvent(createdAtMs + Math.min(Math.max(0, event.timeMs), endMs), event);
        events.pop();
      }
      // One aircraft's snapshots keep step with its positions, which gives each fix exactly as it was logged.
      const isDue = isLast || (ids.length === 1 && reports.positionIds.length > 0);
      writer.flight.addAircraft(atMs, swarm.takeAircraft(timeMs, isDue));
      if (!hasChanged && !isLast && timeMs - writtenMs < LONGEST_FRAME_GAP_MS) continue;
      await writer.addFrame({ ...swarm.frame(timeMs), atMs, utcMs: date.flownAtMs && date.flownAtMs + timeMs });
      const roster = swarm.takeRoster(timeMs);
      if (roster) writer.addMessage("roster", packRoster(roster));
      if (Math.floor(timeMs / 1000) !== Math.floor(writtenMs / 1000))
        progress(READING_SHARE + ((1 - READING_SHARE) * timeMs) / (endMs || 1));
      writtenMs = timeMs;
    }
  } catch (error) {
    await writer.finish().catch(() => {});
    throw error;
  }
  await writer.finish([...warningsOf(logs, flights), ...namingOf(boots), ...assumptionsOf(survey, ids, stageIds)]);
}

function namingOf(boots: AircraftBoot[]) {
  const named = boots.filter(({ name }) => name !== undefined).sort((a, b) => a.id - b.id);
  if (named.length === 0) return [];
  const [{ id, name = "" }] = named;
  const ids = formatIdRanges([...new Set(named.map((boot) => boot.id))]);
  return [fleetLogMessages.logsNumberedByName({ ids, id, name })];
}
