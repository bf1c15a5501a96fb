import { fromBinary } from "@bufbuild/protobuf";
import type { EventQuery, FlightEvent, FlightEvents } from "#contract/api/event-schemas.ts";
import { describeEvent } from "#contract/events/describe-event.ts";
import { EVENT_LIMITS } from "#contract/limits/recording-limits.ts";
import { recordingFileMessages } from "#contract/messages/recording-files.ts";
import type { ProblemCode } from "#contract/problems/catalog.ts";
import { TEXT_SEVERITIES } from "#contract/telemetry/texts.ts";
import { MAX_DRONES } from "#core/drones/columns.ts";
import { formatIdRanges, parseIdRanges, runOf } from "#core/drones/id-ranges.ts";
import { type Problem, StageStatusSchema } from "#proto";
import { BLOCK_NAMES } from "../blocks.ts";
import { messagesIn } from "../chunk.ts";
import { type StoredEvent, storedEvents } from "../event-log.ts";
import { CHANNELS, durationSOf, timeSOf, UnreadableRecording } from "../format.ts";
import { problemEvents } from "../problem-events.ts";
import { contentOf, type FlightSource, recordsOf } from "./flight-source.ts";

/** They take the corrections or the reports of every aircraft away. */
const FLEET_PROBLEMS: readonly string[] = ["rtkStopped", "skybrushDown"] satisfies ProblemCode[];

/** Every event, a block at a time and roughly by time, but for the first `skippedBlocks`. It decodes no frame. */
export async function* eventBlocks(source: FlightSource, skippedBlocks = 0): AsyncGenerator<StoredEvent[]> {
  const { attachments, contents } = source.index;
  if (!contents.hasSampleTimes && skippedBlocks === 0) yield await problemsOfFormat1(source);
  for (const block of attachments.filter(({ name }) => name === BLOCK_NAMES.events).slice(skippedBlocks)) {
    const events = storedEvents.safeParse(JSON.parse(new TextDecoder().decode(await contentOf(source, block)))).data;
    if (!events) throw new UnreadableRecording(recordingFileMessages.mcapAttachmentMalformed({ name: block.name }));
    yield events;
  }
}

/** Those that match, or the most important `limit` of them, in bounded memory. */
export async function listEvents(source: FlightSource, query: EventQuery): Promise<FlightEvents> {
  const { kind, fromS = 0, toS = Number.POSITIVE_INFINITY, limit } = query;
  const wanted = query.ids === undefined ? undefined : new Set(parseIdRanges(query.ids));
  const endS = durationSOf(source.index);
  let [kept, matches]: [StoredEvent[], number] = [[], 0];
  const mostImportant = () => kept.sort((a, b) => rankOf(a) - rankOf(b) || a.timeS - b.timeS).slice(0, limit);
  for await (const block of eventBlocks(source)) {
    for (const stored of block) {
      // What happened just before the recording stopped may be later than its last frame.
      const event = { ...stored, timeS: Math.min(stored.timeS, endS) };
      if ((kind && event.kind !== kind) || event.timeS < fromS || event.timeS > toS) continue;
      if (wanted && !mayConcernAny(event) && !droneIdsOf(event).some((id) => wanted.has(id))) continue;
      matches++;
      kept.push(event);
    }
    if (kept.length > 2 * limit) kept = mostImportant();
  }
  const chosen = kept.length > limit ? mostImportant() : kept;
  const events = chosen
    .sort((a, b) => a.timeS - b.timeS)
    .map((event): FlightEvent => {
      const all = droneIdsOf(event);
      const droneIds = (wanted ? all.filter((id) => wanted.has(id)) : all).slice(0, EVENT_LIMITS.droneIds);
      return { ...event, detail: describeEvent(event, "en"), droneIds, droneCount: all.length };
    });
  return { events, leftOut: matches - events.length, areRecorded: source.index.contents.hasSampleTimes };
}

/** Ascending. `parseIdRanges` would go through all 65,536 ids for each event. */
export function droneIdsOf({ droneIds }: StoredEvent): number[] {
  const ids: number[] = [];
  for (const term of droneIds.split(",")) {
    const { first = 0, last = -1 } = runOf(term) ?? {};
    for (let id = first; id <= last && id < MAX_DRONES && ids.length < MAX_DRONES; id++) ids.push(id);
  }
  return ids;
}

/** It bears on drones that it does not name. */
function mayConcernAny({ kind, code, params }: StoredEvent): boolean {
  return kind === "gap" || (kind === "problem" && (FLEET_PROBLEMS.includes(code) || "unnamed" in params));
}

/** The lowest are kept longest. */
function rankOf({ kind, code, severity }: StoredEvent): number {
  if (code === "eventsLeftOut" || kind === "message") return 2 + TEXT_SEVERITIES.indexOf(severity);
  return kind === "problem" || kind === "mode" ? 1 : 0;
}

/** Format 1 has no events, but its statuses list the problems. */
async function problemsOfFormat1(source: FlightSource): Promise<StoredEvent[]> {
  const events: StoredEvent[] = [];
  let before: Problem[] = [];
  for (const chunk of source.index.chunks.filter((one) => one.messageIndexOffsets.has(CHANNELS.status.id))) {
    for (const { logTime, data } of messagesIn(await recordsOf(source, chunk), CHANNELS.status.id)) {
      const { problems } = fromBinary(StageStatusSchema, data);
      for (const { severity = "info", droneIds = [], ...event } of problemEvents(before, problems))
        events.push({ timeS: timeSOf(source.index, logTime), ...event, severity, droneIds: formatIdRanges(droneIds) });
      before = problems;
    }
  }
  return events;
}
