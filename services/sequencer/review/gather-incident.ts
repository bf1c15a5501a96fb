import type { EventQuery, FlightEvent, FlightEvents } from "#contract/api/event-schemas.ts";
import type { IncidentRequest } from "#contract/api/review-schemas.ts";
import { EVENT_LIMITS } from "#contract/limits/recording-limits.ts";
import { INCIDENT_LIMITS } from "#contract/limits/review-limits.ts";
import { reviewMessages } from "#contract/messages/review.ts";
import type { Span } from "#core/charts/chart-geometry.ts";
import { MAX_DRONES } from "#core/drones/columns.ts";
import { parseIdRanges } from "#core/drones/id-ranges.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import type { Incident } from "#engines/review/incident/incident.ts";
import { checksumOfFile } from "#engines/safety/checksum.ts";
import { UnreadableRecording, unreadable } from "#formats/recording/format.ts";
import { startedAtMsOf } from "#formats/recording/migration.ts";
import { FlightFile } from "#formats/recording/review/flight-file.ts";
import { listEvents } from "#formats/recording/review/read-events.ts";
import { readFlownPlan, readPeriods } from "#formats/recording/setup/read-setup.ts";
import type { RecordingReview, ReviewOrder } from "./recording-review.ts";

const PREFLIGHT_CODES = [
  ...["signOff", "withdrawSignOff", "signOffOutdated", "preflightUnknown", "resetReadiness"],
  ...["overrideReason", "withdrawOverride", "tickChecklistItem", "untickChecklistItem"],
];
const LEAST_SPAN_S = 0.1;

/** What the library knows of the recording. */
export type IncidentOrder = IncidentRequest & { recording: Pick<Incident["recording"], "id" | "name" | "isSimulated"> };

export async function gatherIncident(
  review: RecordingReview,
  order: ReviewOrder,
  request: IncidentOrder,
): Promise<Incident> {
  const { path, isRecording } = order;
  const ids = Array.from(parseIdRanges(request.ids));
  const most = INCIDENT_LIMITS.drones;
  if (ids.length === 0 || ids.length > most) throw new RequestFailure(400, reviewMessages.incidentDroneCount({ most }));
  const unusual = await review.unusual(order, MAX_DRONES);
  const { untilS } = unusual;
  const [fromS, toS] = [request.fromS ?? 0, Math.min(request.toS ?? untilS, untilS)];
  if (toS - fromS < LEAST_SPAN_S) throw new RequestFailure(400, reviewMessages.incidentSpanEmpty({ untilS }));
  const allSeries = await Promise.all(ids.map((id) => review.series(order, id, { fromS, toS })));
  const hasSimulated = (await review.flights(order)).some(({ id, isSimulated }) => isSimulated && ids.includes(id));

  const file = await FlightFile.open(path);
  try {
    // What came after the last frame counts as at its time, which `untilS` has rounded.
    const span = { fromS, toS: toS === untilS && !isRecording ? undefined : toS, limit: INCIDENT_LIMITS.events };
    const drones: Incident["drones"] = [];
    for (const series of allSeries)
      drones.push({ series, events: await listEvents(file, { ...span, ids: `${series.id}` }) });
    const isPreflight = ({ code }: FlightEvent): boolean => PREFLIGHT_CODES.includes(code);
    const recording = {
      ...request.recording,
      isSimulated: request.recording.isSimulated || hasSimulated,
      checksum: isRecording ? undefined : await checksumOfFile(path),
      startedAtMs: startedAtMsOf(file.index),
      anchors: await anchorsIn(path, [fromS, toS]),
      // The review's notes say so if the setup is damaged.
      plan: await readFlownPlan(path).catch(() => undefined),
    };
    return {
      ...{ recording, drones, unusual, spanS: [fromS, toS] },
      preflight: await eventsOf(file, ["command"], {}, isPreflight),
      commands: await eventsOf(file, ["command", "acknowledgement"], span, (event) => !isPreflight(event)),
      stageEvents: await eventsOf(
        file,
        ["cue", "gap", "problem"],
        span,
        (one) => one.kind !== "problem" || one.droneCount === 0,
      ),
      ...{ notes: request.notes, language: request.language, createdAt: new Date() },
    };
  } catch (error) {
    throw error instanceof UnreadableRecording ? unreadable(path, error) : error;
  } finally {
    await file.close();
  }
}

async function eventsOf(
  file: FlightFile,
  kinds: Array<FlightEvent["kind"]>,
  span: Pick<EventQuery, "fromS" | "toS">,
  isWanted: (event: FlightEvent) => boolean,
): Promise<FlightEvents> {
  const lists = await Promise.all(kinds.map((kind) => listEvents(file, { ...span, kind, limit: EVENT_LIMITS.most })));
  return {
    events: lists.flatMap(({ events }) => events.filter(isWanted)),
    leftOut: lists.reduce((sum, { leftOut }) => sum + leftOut, 0),
    areRecorded: lists.every(({ areRecorded }) => areRecorded),
  };
}

async function anchorsIn(path: string, [fromS, toS]: Span): Promise<Incident["recording"]["anchors"]> {
  const periods = (await readPeriods(path).catch(() => undefined))?.periods ?? [{ fromS: 0, anchor: null }];
  return periods
    .filter((period, at) => period.fromS <= toS && (periods.at(at + 1)?.fromS ?? Infinity) > fromS)
    .map((period) => ({ fromS: period.fromS, anchor: period.anchor ?? null }))
    .filter(({ anchor }, at, all) => at === 0 || JSON.stringify(anchor) !== JSON.stringify(all[at - 1].anchor));
}
