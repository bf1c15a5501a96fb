import type { FastifySchema } from "fastify";
import { bakeRequest } from "#contract/api/bake-schemas.ts";
import { showSummary } from "#contract/api/show-schemas.ts";
import type { Bus } from "#runtime/bus/bus.ts";
import type { App } from "../http/app.ts";
import { forward } from "../http/forward.ts";
import { showParams } from "./shows.ts";

export function addBakeRoute(api: App, bus: Bus): void {
  // Widely typed: the answer is the sequencer's, passed on as it is.
  const schema: FastifySchema = {
    tags: ["Shows"],
    summary: "Make a show of curves from a recording",
    params: showParams,
    body: bakeRequest.nullish(),
    response: { 201: showSummary },
  };
  api.post("/shows/:id/bake", { schema }, ({ params, body }, reply) =>
    forward(bus, reply, { to: "bake", query: showParams.parse(params), body: body ?? {} }),
  );
}
