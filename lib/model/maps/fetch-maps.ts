// How a service on the bus reads a map. Each rejects with a `RequestFailure`.

import { buffer } from "node:stream/consumers";
import { deserialize } from "node:v8";
import type { VenueMap } from "#contract/api/map-schemas.ts";
import type { Bounds, TileId } from "#core/geo/web-mercator.ts";
import type { Bus } from "#runtime/bus/bus.ts";
import { askFilePort } from "#runtime/service/ask-file-port.ts";

type Asker = Pick<Bus, "request">;

/** Points from the north-west corner of `bounds` (WGS 84) to the south-east one, evenly spaced in degrees. */
export interface AreaGrid {
  bounds: Bounds;
  columns: number;
  rows: number;
}

export interface MapTile extends TileId {
  contentType: string;
  bytes: Uint8Array;
}

/** The tiles that show an area in about the grid's detail, coarse ones first. They are in the map's datum. */
export function fetchMapTiles(bus: Asker, map: VenueMap, grid: AreaGrid): Promise<MapTile[]> {
  return ask(bus, "get-map-area", { map, grid });
}

/** Metres above sea level, row by row from the north-west. NaN where the terrain map has none. */
export function fetchMapHeights(bus: Asker, map: VenueMap, grid: AreaGrid): Promise<Float32Array> {
  return ask(bus, "get-map-heights", { map, grid });
}

async function ask<Answer>(bus: Asker, to: string, body: object): Promise<Answer> {
  return deserialize(await buffer(await askFilePort(bus, "control", { to, body })));
}
