import { tilesetOriginOf } from "#model/site/tileset-origin.ts";
import { VenueStateSchema } from "#proto";
import type { ServiceContext } from "#runtime/service/service.ts";
import type { ContentPolicy } from "../http/content-policy.ts";
import type { Broadcast } from "./broadcast.ts";

/** Passes the venue on to the stations, and lets them reach its tileset. */
export function followVenue({ bus }: ServiceContext, broadcast: Broadcast, policy: ContentPolicy): void {
  bus.subscribeLatest(VenueStateSchema, (state) => {
    policy.tilesetOrigin = tilesetOriginOf(state.venue?.tileset?.url);
    broadcast.notify({ case: "venue", value: state });
  });
}
