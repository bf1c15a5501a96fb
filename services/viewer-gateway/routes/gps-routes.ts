import type { FastifyInstance, FastifyReply, FastifyRequest } from "fastify";
import {
  createdRoute,
  ROUTE_LIMITS,
  routeOptions,
  routePreview,
  TOO_LARGE_TRACK,
} from "#contract/api/route-schemas.ts";
import type { Bus } from "#runtime/bus/bus.ts";
import type { App } from "../http/app.ts";
import { forward } from "../http/forward.ts";
import { checkStatedLength, leaveBodiesUnread } from "../http/uploads.ts";

/** Shows from GPS tracks. */
export function addGpsRoutes(api: App, bus: Bus): void {
  const upload =
    (to: string) =>
    (request: FastifyRequest, reply: FastifyReply): Promise<unknown> => {
      checkStatedLength(request, ROUTE_LIMITS.fileBytes, TOO_LARGE_TRACK);
      return forward(bus, reply, { to, query: { ...Object(request.query) }, body: request.raw });
    };

  void api.register(async (scope: FastifyInstance) => {
    leaveBodiesUnread(scope);
    const both = { tags: ["Shows"], querystring: routeOptions };
    const previewing = { ...both, summary: "Preview a GPS track as a route", response: { 200: routePreview } };
    scope.post("/routes/preview", { schema: previewing }, upload("preview-route"));
    const creating = { ...both, summary: "Make a show from a GPS track", response: { 201: createdRoute } };
    scope.post("/routes", { schema: creating }, upload("create-route"));
  });
}
