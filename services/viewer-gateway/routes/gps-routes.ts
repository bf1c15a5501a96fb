import type { FastifyInstance, FastifyReply, FastifyRequest } from "fastify";
import {
  createdRoute,
  ROUTE_LIMITS,
  routeOptions,
  routePreview,
  TOO_LARGE_TRACK,
} from "../../../lib/api/route-schemas.ts";
import type { Bus } from "../../../lib/bus/bus.ts";
import { RequestFailure } from "../../../lib/bus/failure.ts";
import type { App } from "../http/app.ts";
import { forward } from "../http/forward.ts";

/** Shows from GPS tracks. The file is the body itself, whatever type it states, and passes through unread. */
export function addGpsRoutes(api: App, bus: Bus): void {
  const upload =
    (to: string) =>
    (request: FastifyRequest, reply: FastifyReply): Promise<unknown> => {
      if (Number(request.headers["content-length"]) > ROUTE_LIMITS.fileBytes)
        throw new RequestFailure(413, TOO_LARGE_TRACK);
      return forward(bus, reply, { to, query: { ...Object(request.query) }, body: request.raw });
    };

  void api.register(async (scope: FastifyInstance) => {
    scope.removeAllContentTypeParsers();
    scope.addContentTypeParser("*", (_request, _stream, done) => done(null));
    const both = { tags: ["Shows"], querystring: routeOptions };
    const previewing = { ...both, summary: "Preview a GPS track as a route", response: { 200: routePreview } };
    scope.post("/routes/preview", { schema: previewing }, upload("preview-route"));
    const creating = { ...both, summary: "Make a show from a GPS track", response: { 201: createdRoute } };
    scope.post("/routes", { schema: creating }, upload("create-route"));
  });
}
