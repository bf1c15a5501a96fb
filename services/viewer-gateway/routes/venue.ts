import type { FastifyReply } from "fastify";
import { z } from "zod";
import { etagOf } from "#contract/api/etag.ts";
import { assetOptions, type Venue, venue, venueAsset, venueChange } from "#contract/api/venue-schemas.ts";
import { venueChangeCodec, venueCodec } from "#contract/wire/codecs.ts";
import { ASSET_LIMITS, tooLargeAsset } from "#model/site/asset-limits.ts";
import { fetchVenue } from "#model/site/fetch-venue.ts";
import { VenueService } from "#proto";
import type { Bus } from "#runtime/bus/bus.ts";
import type { App } from "../http/app.ts";
import { INERT_POLICY } from "../http/content-policy.ts";
import { forward } from "../http/forward.ts";
import { ifRevisionOf } from "../http/revisions.ts";
import { checkStatedLength, leaveBodiesUnread } from "../http/uploads.ts";

const tags = ["Venue"];
const service = "control";
const params = z.object({ id: z.string() });

export function addVenueRoutes(api: App, bus: Bus): void {
  const response = { 200: venue };
  const tagged = (reply: FastifyReply, answer: Venue): Venue => {
    void reply.header("etag", etagOf(answer.revision));
    return answer;
  };

  api.get("/venue", { schema: { tags, summary: "The venue's scenery", response } }, async (_request, reply) =>
    tagged(reply, await fetchVenue(bus)),
  );

  api.patch(
    "/venue",
    { schema: { tags, summary: "Replace some of its parts", body: venueChange, response } },
    async (request, reply) => {
      const change = venueChangeCodec.toWire({ ...request.body, ifRevision: ifRevisionOf(request, "venue") });
      return tagged(reply, venueCodec.fromWire((await bus.request(VenueService.method.changeVenue, change)).venue));
    },
  );

  void api.register(async (scope: App) => addAssetRoutes(scope, bus));
}

function addAssetRoutes(api: App, bus: Bus): void {
  leaveBodiesUnread(api);
  api.addHook("onRequest", async (_request, reply) => void reply.header("content-security-policy", INERT_POLICY));

  api.post(
    "/venue/assets",
    { schema: { tags, summary: "Upload an asset", querystring: assetOptions, response: { 201: venueAsset } } },
    async ({ query, headers, raw }, reply) => {
      checkStatedLength({ headers }, ASSET_LIMITS[query.kind].uploadBytes, tooLargeAsset(query.kind));
      await forward(bus, reply, { service, to: "add-asset", query, body: raw });
    },
  );

  api.delete(
    "/venue/assets/:id",
    { schema: { tags, summary: "Delete an asset that is not in use", params, response: { 200: venueAsset } } },
    async (request, reply) => {
      await forward(bus, reply, { service, to: "delete-asset", query: request.params });
    },
  );

  api.get(
    "/venue/assets/:id/*",
    { schema: { tags, summary: "One file of an asset", params: params.extend({ "*": z.string() }) } },
    ({ params: { id, "*": path } }, reply) => forward(bus, reply, { service, to: "get-file", query: { id, path } }),
  );

  api.get("/venue/heights/:id", { schema: { tags, summary: "A height map's levels", params } }, (request, reply) =>
    forward(bus, reply, { service, to: "get-heights", query: request.params }),
  );
}
