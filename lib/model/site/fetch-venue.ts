// How a service on the bus reads the venue. Each rejects with a `RequestFailure`; a 503 if control does not answer.

import { buffer } from "node:stream/consumers";
import type { Terrain, Venue, VenueAsset } from "#contract/api/venue-schemas.ts";
import { venueCodec } from "#contract/wire/codecs.ts";
import type { GeoPoint } from "#core/geo/stage-projection.ts";
import { StateService, VenueService } from "#proto";
import type { Bus } from "#runtime/bus/bus.ts";
import { askFilePort } from "#runtime/service/ask-file-port.ts";
import { HeightField } from "../terrain/height-field.ts";
import { unpackHeightMap } from "../terrain/height-map.ts";

type Asker = Pick<Bus, "request">;

/** To follow its changes, subscribe to `Scenery`. */
export async function fetchVenue(bus: Asker): Promise<Venue> {
  return venueCodec.fromWire((await bus.request(VenueService.method.changeVenue, {})).venue);
}

/** Unset while there is none. */
export async function fetchAnchor(bus: Asker): Promise<GeoPoint | undefined> {
  const { anchor } = await bus.request(StateService.method.getStatus, {});
  return anchor?.isSet
    ? { latitude: anchor.latitude, longitude: anchor.longitude, altitudeM: anchor.altitudeM }
    : undefined;
}

/** One file of an asset. A model's main file is always one whole .glb. */
export async function fetchAssetFile(bus: Asker, { id, path }: Pick<VenueAsset, "id" | "path">): Promise<Uint8Array> {
  return buffer(await askFilePort(bus, "control", { to: "get-file", query: { id, path } }));
}

/** To hand it to a thread, post its `map` and `terrain`. */
export async function fetchHeightField(bus: Asker, terrain: Terrain): Promise<HeightField> {
  const answer = await askFilePort(bus, "control", { to: "get-heights", query: { id: terrain.assetId } });
  return new HeightField(unpackHeightMap(await buffer(answer)), terrain);
}
