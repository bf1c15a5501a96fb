import type { ServiceContext } from "../../../lib/service/service.ts";
import { VenueStateSchema } from "../../../proto/index.ts";
import type { Broadcast } from "./broadcast.ts";

/** Passes the venue on to the stations. */
export function followVenue({ bus }: ServiceContext, broadcast: Broadcast): void {
  bus.subscribeLatest(VenueStateSchema, (venue) => broadcast.notify({ case: "venue", value: venue }));
}
