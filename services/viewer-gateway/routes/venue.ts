import type { venueEndpoints } from "#contract/endpoints/venue.ts";
import { venueChangeCodec, venueCodec } from "#contract/wire/codecs.ts";
import { ASSET_LIMITS, tooLargeAsset } from "#model/site/asset-limits.ts";
import { fetchVenue } from "#model/site/fetch-venue.ts";
import { VenueService } from "#proto";
import type { Bus } from "#runtime/bus/bus.ts";
import { limitGarbage } from "#runtime/threads/garbage-limit.ts";
import { INERT_POLICY } from "../http/content-policy.ts";
import { type Call, forwarder, type Handlers, withEtag } from "./handler.ts";

const COLLECT_EVERY_MS = 25;

export function venueHandlers(bus: Bus): Handlers<typeof venueEndpoints> {
  const control = forwarder(bus, "control");
  return {
    getVenue: async ({ reply }) => withEtag(reply, await fetchVenue(bus)),
    async patchVenue({ body, ifRevision, reply }) {
      const change = venueChangeCodec.toWire({ ...body, ifRevision });
      const { venue } = await bus.request(VenueService.method.changeVenue, change);
      return withEtag(reply, venueCodec.fromWire(venue));
    },
    addAsset(call) {
      const { kind } = call.query;
      if (kind === "map") {
        // Gigabytes pass through this thread.
        const timer = setInterval(limitGarbage, COLLECT_EVERY_MS);
        call.reply.raw.once("close", () => clearInterval(timer));
        if (call.reply.raw.destroyed) clearInterval(timer);
      }
      return control("add-asset", [ASSET_LIMITS[kind].uploadBytes, tooLargeAsset(kind)])(call);
    },
    deleteAsset: control("delete-asset"),
    getAssetFile: (call) =>
      control("get-file")(inert({ ...call, params: { id: call.params.id, path: call.params["*"] } })),
    getHeightField: (call) => control("get-heights")(inert(call)),
    makeTerrain: control("make-terrain"),
    async getGeoid({ query }) {
      const { geoidOffsetAt } = await import("#core/geo/geoid.ts");
      return { geoidOffsetM: geoidOffsetAt(query) };
    },
  };
}

function inert(call: Call): Call {
  void call.reply.header("content-security-policy", INERT_POLICY);
  return call;
}
