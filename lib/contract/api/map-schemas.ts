// The JSON of the venue's maps.

import { z } from "zod";
import { MOST_ZOOM } from "#core/geo/web-mercator.ts";
import { integerFrom, integerText, numberFrom, oneOf } from "./field-schemas.ts";
import { name } from "./show-schemas.ts";

export const LONGEST_ATTRIBUTION = 500;

const zoom = integerFrom(0, MOST_ZOOM);
const heightEncoding = oneOf(["terrarium", "terrainRgb"]);
export type HeightEncoding = z.infer<typeof heightEncoding>;

export const mapBounds = z
  .strictObject({
    west: numberFrom(-180, 180),
    south: numberFrom(-90, 90),
    east: numberFrom(-180, 180),
    north: numberFrom(-90, 90),
  })
  .describe("In degrees. Across the 180th meridian, east is less than west");

/** What a map's file says of itself. */
export const mapFacts = z.object({
  format: z.enum(["pmtiles", "mbtiles", "geotiff"]),
  minZoom: zoom,
  maxZoom: zoom,
  attribution: z.string(),
  heightEncoding: heightEncoding.nullable().describe("Null unless the file says that it holds heights"),
});
export type MapFacts = z.infer<typeof mapFacts>;

const settings = {
  name,
  heightEncoding: heightEncoding.nullable().describe("How a terrain map's colours hold heights. Null for imagery"),
  datum: oneOf(["wgs84", "gcj02"]).describe("What its tiles and bounds are drawn in"),
  attribution: z.string({ error: "Give a text" }).max(LONGEST_ATTRIBUTION).describe("Plain text, shown with the map"),
  minZoom: zoom,
  maxZoom: zoom,
};

export const venueMap = z.strictObject({
  id: z.string().min(1).max(64),
  ...settings,
  assetId: z.string().min(1).nullable().describe("With an asset, nothing is fetched from the address"),
  address: z
    .strictObject({ id: z.string().max(64), host: z.string().max(300) })
    .nullable()
    .describe("The rest of a tile address may hold a key, so it stays on the server"),
  bounds: mapBounds,
});
export type VenueMap = z.infer<typeof venueMap>;

export const newMap = z
  .strictObject({
    assetId: z.string({ error: "Give the id of an uploaded asset" }),
    url: z.string({ error: "Give a text" }).max(2000).describe("A tile address with {z}, {x} and {y}"),
    ...settings,
  })
  .partial();
export type NewMap = z.infer<typeof newMap>;

export const tileParams = {
  z: integerText(0, MOST_ZOOM),
  x: integerText(0, 2 ** MOST_ZOOM - 1),
  y: integerText(0, 2 ** MOST_ZOOM - 1),
};

export const offlineRequest = z.strictObject({
  radiusM: numberFrom(10, 100_000).default(1000).describe("How far from the anchor the area reaches"),
  maxZoom: zoom.optional().describe("The map's own, unless given"),
});

export const offlineProgress = z.object({
  jobs: z.array(z.object({ mapId: z.string(), progress: z.number().describe("From 0 to 1") })),
});
