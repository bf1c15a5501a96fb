import type { FastifyReply, FastifyRequest, FastifySchema } from "fastify";
import { checkRequest, checkResult, reportOptions } from "../../../lib/api/check-schemas.ts";
import { limits, limitsChange } from "../../../lib/api/limit-schemas.ts";
import type { Bus } from "../../../lib/bus/bus.ts";
import type { App } from "../http/app.ts";
import { forward } from "../http/forward.ts";
import { showParams } from "./shows.ts";

const LIMITS_URL = "/shows/:id/limits";
/** The most fences with the most points. */
const BODY_BYTES = 16 * 2 ** 20;

export function addCheckRoutes(api: App, bus: Bus): void {
  const ask =
    (to: string) =>
    ({ query, params, body }: FastifyRequest, reply: FastifyReply): Promise<unknown> =>
      forward(bus, reply, { to, query: { ...Object(query), ...Object(params) }, body: body ?? {} });
  // Widely typed: the answers are the sequencer's, passed on as they are.
  const route = (summary: string, rest: FastifySchema): { schema: FastifySchema; bodyLimit: number } => ({
    schema: { tags: ["Safety"], summary, params: showParams, ...rest },
    bodyLimit: BODY_BYTES,
  });

  const checking = { body: checkRequest.nullish(), response: { 200: checkResult } };
  api.post("/shows/:id/check", route("Check a show or a recording against its limits", checking), ask("check"));
  api.get("/shows/:id/report", route("Download its check as a page", { querystring: reportOptions }), ask("report"));

  const response = { 200: limits };
  api.get(LIMITS_URL, route("A show's limits", { response }), ask("get-limits"));
  api.patch(LIMITS_URL, route("Change a show's limits", { body: limitsChange, response }), ask("change-limits"));
  api.delete(LIMITS_URL, route("Go back to the limits of its file", { response }), ask("reset-limits"));
}
