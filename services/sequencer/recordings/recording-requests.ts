import { parseRequest } from "#contract/api/parse-request.ts";
import { recordingRequest } from "#contract/api/recording-schemas.ts";
import { RecordingService } from "#proto";
import type { Bus } from "#runtime/bus/bus.ts";
import type { RecordingStore } from "./recording-store.ts";

/** Answers the requests that start and stop recordings. */
export function serveRecording(bus: Bus, recordings: RecordingStore): void {
  bus.respond(RecordingService.method.startRecording, (request) => {
    const given = { name: request.name || undefined, source: request.source || undefined };
    const { name = nameAfter(new Date()), source = "live" } = parseRequest(recordingRequest, given);
    return recordings.start(name, source);
  });
  bus.respond(RecordingService.method.stopRecording, ({ id }) => recordings.stop(id));
}

/** In the sequencer's own time zone, which is the venue's. */
function nameAfter(date: Date): string {
  const local = new Date(date.getTime() - date.getTimezoneOffset() * 60_000);
  return local.toISOString().slice(0, 19).replace("T", " ");
}
