import type { FastifyInstance, FastifyReply, FastifyRequest } from "fastify";
import { z } from "zod";
import {
  AUDIO_LIMIT_BYTES,
  audioOptions,
  droneNames,
  importOptions,
  tooLargeFile,
} from "#contract/api/import-schemas.ts";
import { showSummary } from "#contract/api/show-schemas.ts";
import { IMPORT_LIMITS } from "#contract/limits/import-limits.ts";
import type { Bus } from "#runtime/bus/bus.ts";
import type { App } from "../http/app.ts";
import { forward } from "../http/forward.ts";
import { ifRevisionOf } from "../http/revisions.ts";
import { checkStatedLength, leaveBodiesUnread } from "../http/uploads.ts";
import { showParams } from "./shows.ts";

const tags = ["Shows"];
const AUDIO_URL = "/shows/:id/audio";
const LIMITS_BYTES = { show: IMPORT_LIMITS.uploadBytes, audio: AUDIO_LIMIT_BYTES };

/** Import, drone names and audio. */
export function addShowFileRoutes(api: App, bus: Bus): void {
  const upload =
    (to: string, kind: keyof typeof LIMITS_BYTES) =>
    (request: FastifyRequest, reply: FastifyReply): Promise<unknown> => {
      const bytes = request.headers["content-length"];
      checkStatedLength(request, LIMITS_BYTES[kind], tooLargeFile(kind));
      const query = { ...Object(request.query), ...Object(request.params), bytes, ifRevision: ifRevisionOf(request) };
      return forward(bus, reply, { to, query, body: request.raw });
    };
  const ask =
    (to: string) =>
    (request: FastifyRequest, reply: FastifyReply): Promise<unknown> =>
      forward(bus, reply, { to, query: { ...Object(request.params), ifRevision: ifRevisionOf(request) } });

  void api.register(async (scope: FastifyInstance) => {
    leaveBodiesUnread(scope);
    const one = { tags, params: showParams };
    const changed = { ...one, response: { 200: showSummary } };

    const importing = { tags, summary: "Import a show's file", querystring: importOptions };
    scope.post("/shows/import", { schema: { ...importing, response: { 201: showSummary } } }, upload("import", "show"));

    const names = { ...one, summary: "Its drones' names", response: { 200: z.object({ names: droneNames }) } };
    scope.get("/shows/:id/names", { schema: names }, ask("list-names"));

    const setting = { ...changed, summary: "Set its audio", querystring: audioOptions };
    scope.get(AUDIO_URL, { schema: { ...one, summary: "Download its audio" } }, ask("get-audio"));
    scope.put(AUDIO_URL, { schema: setting }, upload("set-audio", "audio"));
    scope.delete(AUDIO_URL, { schema: { ...changed, summary: "Remove its audio" } }, ask("remove-audio"));
  });
}
