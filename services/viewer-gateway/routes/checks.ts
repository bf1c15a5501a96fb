import type { FastifyReply, FastifyRequest, FastifySchema } from "fastify";
import { checkRequest, checkResult, reportOptions } from "#contract/api/check-schemas.ts";
import { dropZone, storedDropZone } from "#contract/api/drop-zone-schemas.ts";
import { limits, limitsChange } from "#contract/api/limit-schemas.ts";
import { conditionsChange } from "#contract/api/simulator-schemas.ts";
import type { Bus } from "#runtime/bus/bus.ts";
import type { App } from "../http/app.ts";
import { forward } from "../http/forward.ts";
import { ifRevisionOf } from "../http/revisions.ts";
import { LIMITS_BODY_BYTES } from "./safety.ts";
import { showParams } from "./shows.ts";

const LIMITS_URL = "/shows/:id/limits";

export function addCheckRoutes(api: App, bus: Bus): void {
  const ask =
    (to: string) =>
    ({ query, params, body }: FastifyRequest, reply: FastifyReply, ifRevision?: number): Promise<unknown> =>
      forward(bus, reply, { to, query: { ...Object(query), ...Object(params), ifRevision }, body: body ?? {} });
  const revise =
    (to: string) =>
    (request: FastifyRequest, reply: FastifyReply): Promise<unknown> =>
      ask(to)(request, reply, ifRevisionOf(request, "limits"));
  // Widely typed: the answers are the sequencer's, passed on as they are.
  const route = (summary: string, rest: FastifySchema): { schema: FastifySchema; bodyLimit: number } => ({
    schema: { tags: ["Safety"], summary, params: showParams, ...rest },
    bodyLimit: LIMITS_BODY_BYTES,
  });

  const checking = { body: checkRequest.nullish(), response: { 200: checkResult } };
  api.post("/shows/:id/check", route("Check a show or a recording against its limits", checking), ask("check"));
  api.get("/shows/:id/report", route("Download its check as a page", { querystring: reportOptions }), ask("report"));

  const dropping = { body: conditionsChange.nullish(), response: { 200: dropZone } };
  api.post("/shows/:id/drop-zone", route("Find where failed drones would land", dropping), ask("find-drop-zone"));
  const stored = { response: { 200: storedDropZone } };
  api.get("/shows/:id/drop-zone", route("Its drop zone, as last found", stored), ask("get-drop-zone"));
  api.delete("/shows/:id/drop-zone", route("Take the drop zone out of its report", {}), ask("forget-drop-zone"));

  const response = { 200: limits };
  api.get(LIMITS_URL, route("A show's limits", { response }), ask("get-limits"));
  api.patch(LIMITS_URL, route("Change a show's limits", { body: limitsChange, response }), revise("change-limits"));
  api.delete(LIMITS_URL, route("Go back to the limits of its file", { response }), revise("reset-limits"));
}
