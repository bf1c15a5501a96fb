import type { mapEndpoints } from "#contract/endpoints/maps.ts";
import type { Bus } from "#runtime/bus/bus.ts";
import { forwarder, type Handlers } from "./handler.ts";

export function mapHandlers(bus: Bus): Handlers<typeof mapEndpoints> {
  const control = forwarder(bus, "control");
  return {
    addMap: control("add-map"),
    getMapTile: control("get-map-tile"),
    keepMapOffline: control("keep-map-offline"),
    getOfflineProgress: control("get-offline-progress"),
  };
}
