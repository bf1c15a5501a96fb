import type { Venue } from "../../../lib/api/venue-schemas.ts";
import type { ServiceContext } from "../../../lib/service/service.ts";
import { tilesetOriginOf } from "../../../lib/venue/tileset-origin.ts";
import { VenueStateSchema } from "../../../proto/index.ts";
import type { ContentPolicy } from "../http/content-policy.ts";
import type { Broadcast } from "./broadcast.ts";

/** Passes the venue on to the stations, and lets them reach its tileset. */
export function followVenue({ bus }: ServiceContext, broadcast: Broadcast, policy: ContentPolicy): void {
  bus.subscribeLatest(VenueStateSchema, (state) => {
    const { tileset }: Venue = JSON.parse(state.json);
    policy.tilesetOrigin = tilesetOriginOf(tileset?.url);
    broadcast.notify({ case: "venue", value: state });
  });
}
