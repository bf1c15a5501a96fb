import type { FastifyInstance, FastifyReply, FastifyRequest, FastifySchema } from "fastify";
import { recordingPlan } from "#contract/api/check-schemas.ts";
import { slotTable } from "#contract/api/safety-schemas.ts";
import { nearestRequest, SLOT_TABLE_LIMIT_BYTES, slotFileOptions, slotsChange } from "#contract/api/slot-schemas.ts";
import type { Bus } from "#runtime/bus/bus.ts";
import type { App } from "../http/app.ts";
import { forward } from "../http/forward.ts";
import { leaveBodiesUnread } from "../http/uploads.ts";
import { showParams } from "./shows.ts";

const tags = ["Comparison"];

/** A show's slot table, and a recording's plan. The answers are the sequencer's, passed on as they are. */
export function addPlanRoutes(api: App, bus: Bus): void {
  const ask =
    (to: string) =>
    ({ params, body }: FastifyRequest, reply: FastifyReply): Promise<unknown> =>
      forward(bus, reply, { to, query: showParams.parse(params), body: body ?? {} });

  const slots: FastifySchema = { tags, params: showParams, response: { 200: slotTable } };
  api.get("/shows/:id/slots", { schema: { ...slots, summary: "Which aircraft flies each slot" } }, ask("get-slots"));
  const setting: FastifySchema = { ...slots, summary: "Replace its slot table", body: slotsChange };
  api.put("/shows/:id/slots", { schema: setting, bodyLimit: SLOT_TABLE_LIMIT_BYTES }, ask("set-slots"));
  const filling: FastifySchema = { ...slots, summary: "Fill its slots by position", body: nearestRequest.nullish() };
  api.post("/shows/:id/slots/nearest", { schema: filling }, ask("nearest-slots"));

  void api.register(async (scope: FastifyInstance) => {
    leaveBodiesUnread(scope);
    const importing: FastifySchema = { ...slots, summary: "Fill its slots from a CSV", querystring: slotFileOptions };
    scope.post("/shows/:id/slots/import", { schema: importing }, ({ params, query, raw }, reply) =>
      forward(bus, reply, { to: "import-slots", query: { ...Object(query), ...showParams.parse(params) }, body: raw }),
    );
  });

  const plan: FastifySchema = { tags, params: showParams, response: { 200: recordingPlan } };
  api.get("/shows/:id/plan", { schema: { ...plan, summary: "The show that a recording flew" } }, ask("get-plan"));
  const planning: FastifySchema = { ...plan, summary: "Set the show that a recording flew", body: recordingPlan };
  api.put("/shows/:id/plan", { schema: planning }, ask("set-plan"));
}
