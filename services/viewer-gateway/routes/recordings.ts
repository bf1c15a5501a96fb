import { recordingRequest } from "#contract/api/recording-schemas.ts";
import { showSummary } from "#contract/api/show-schemas.ts";
import { LibraryService, RecordingService } from "#proto";
import type { Bus } from "#runtime/bus/bus.ts";
import type { App } from "../http/app.ts";
import { ON_DISK, showParams, withEtag } from "./shows.ts";

const { startRecording, stopRecording } = RecordingService.method;
const { listShows, getShow } = LibraryService.method;
const tags = ["Recordings"];

/** Each asks something quick first, so that a sequencer that is down is named at once and not after `ON_DISK`. */
export function addRecordingRoutes(api: App, bus: Bus): void {
  api.post(
    "/recordings",
    { schema: { tags, summary: "Start recording", body: recordingRequest.nullish(), response: { 201: showSummary } } },
    async ({ body }, reply) => {
      await bus.request(listShows, {});
      const summary = await bus.request(startRecording, body ?? {}, ON_DISK);
      reply.code(201);
      return withEtag(reply, summary);
    },
  );

  api.post(
    "/recordings/:id/stop",
    { schema: { tags, summary: "Stop it, and finish its file", params: showParams, response: { 200: showSummary } } },
    async ({ params }, reply) => {
      await bus.request(getShow, params);
      return withEtag(reply, await bus.request(stopRecording, params, ON_DISK));
    },
  );
}
