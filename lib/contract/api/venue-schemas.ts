// The JSON of `/venue`: the scenery that every station draws around the swarm.

import { z } from "zod";
import { DEFAULT_HAZE } from "../limits/picture.ts";
import { FIRST_SITE_ID, FIRST_SITE_NAME } from "../limits/sites.ts";
import { anyCoordinateCm, numberFrom, oneOf } from "./field-schemas.ts";
import { checkOutline, outlineShape } from "./limit-schemas.ts";
import { mapBounds, mapFacts, venueMap } from "./map-schemas.ts";
import { warningSchemas, withNotes } from "./message-schemas.ts";
import { name } from "./show-schemas.ts";

const VENUE_LIMITS = { models: 50, places: 200, maps: 20, areas: 100 } as const;
const TIMES_OF_DAY = ["night", "dusk", "day"] as const;
const ASSET_KINDS = ["model", "image", "heightMap", "tileset", "map"] as const;

export const TERRAIN_HEIGHT_M = 10_000;

// Scenery stays where it is on Earth, however far the anchor goes. The store holds new places to 100 km.
const groundPointCm = z.strictObject({ x: anyCoordinateCm, y: anyCoordinateCm });
const pointCm = groundPointCm.extend({ z: anyCoordinateCm });
const assetId = z.string({ error: "Give the id of an uploaded asset" }).min(1);
const bearingDeg = numberFrom(-360, 360).default(0).describe("Clockwise from north");
const listOf = <Item extends z.ZodType>(item: Item, most: number) =>
  z.array(item, { error: "Give a list" }).max(most, `Give at most ${most}`);

/** A picture laid on the ground, its top towards `bearingDeg`. Its length follows from its proportions. */
const groundOverlay = {
  assetId,
  centreCm: groundPointCm.default({ x: 0, y: 0 }),
  widthM: numberFrom(0.1, 200_000),
  bearingDeg,
};

const venueModel = z.strictObject({
  name,
  assetId,
  positionCm: pointCm.default({ x: 0, y: 0, z: 0 }),
  bearingDeg,
  scale: numberFrom(0.0001, 10_000).default(1),
});
export type VenueModel = z.infer<typeof venueModel>;

/** It becomes a file's name. */
export const rigFileId = z.string().regex(/^[\da-f]{32}$/);
export const venueRig = z.strictObject({
  id: rigFileId.describe("The hash of its content, which /rig/files/:id gives"),
  meshesId: rigFileId.nullable().describe("The same for its meshes"),
  positionCm: pointCm,
  bearingDeg,
});
export type VenueRig = z.infer<typeof venueRig>;

export const terrain = z.strictObject({
  ...groundOverlay,
  lowM: numberFrom(-TERRAIN_HEIGHT_M, TERRAIN_HEIGHT_M).describe("The height of black, above the stage's origin"),
  highM: numberFrom(-TERRAIN_HEIGHT_M, TERRAIN_HEIGHT_M).describe("The height of white"),
  hasTrueHeights: z.boolean().optional().describe("It keeps its height above the sea, whatever the anchor's altitude"),
  isFromTiles: z
    .boolean()
    .optional()
    .describe("It was sampled from the 3D Tiles, and is not drawn while there are any"),
});
export type Terrain = z.infer<typeof terrain>;

export const tileset = z.strictObject({
  assetId: assetId.nullable().default(null),
  url: z.string().max(2000).nullable().default(null).describe("Of a tileset.json, in place of an asset"),
  errorPx: numberFrom(1, 200).default(16).describe("Less gives more detail"),
  geoidOffsetM: numberFrom(-200, 200)
    .nullable()
    .default(null)
    .describe("How far sea level lies above the ellipsoid here; give null for EGM96 at the anchor"),
  egm96OffsetM: z
    .number()
    .optional()
    .describe("Answered while the offset follows EGM96. A `geoidOffsetM` that equals it keeps following"),
});
export type Tileset = z.infer<typeof tileset>;

export const place = z.strictObject({ name, positionCm: pointCm });
export type Place = z.infer<typeof place>;

/** A photograph taken from a seat, with the lens that lines it up. */
const backdrop = z.strictObject({
  assetId,
  bearingDeg: bearingDeg.describe("Of its middle, clockwise from north"),
  tiltDeg: numberFrom(-90, 90).default(0).describe("How far its middle lies above the horizon"),
  rollDeg: numberFrom(-180, 180).default(0).describe("Turns it clockwise"),
  widthDeg: numberFrom(1, 170).default(70).describe("The angle from its left edge to its right"),
  brightness: numberFrom(0, 1).default(1).describe("Less turns a photograph taken by day into night"),
});
export type Backdrop = z.infer<typeof backdrop>;

const seat = place.extend({ backdrop: backdrop.optional() });
export type Seat = z.infer<typeof seat>;

const area = z
  .strictObject({
    id: z
      .string({ error: "Give a text" })
      .max(64, "Give at most 64 characters")
      .default("")
      .describe("Left out, a new one is made"),
    name,
    ...outlineShape,
  })
  .superRefine(checkOutline);
export type AudienceArea = z.infer<typeof area>;
export type WaterArea = z.infer<typeof area>;

const parts = {
  timeOfDay: oneOf(TIMES_OF_DAY),
  models: listOf(venueModel, VENUE_LIMITS.models),
  groundImage: z.strictObject(groundOverlay).nullable(),
  terrain: terrain.nullable(),
  tileset: tileset.nullable(),
  maps: listOf(venueMap, VENUE_LIMITS.maps).describe("Imagery and terrain. A later one lies on top"),
  points: listOf(place, VENUE_LIMITS.places).describe("Points of interest"),
  seats: listOf(seat, VENUE_LIMITS.places).describe("Where the audience's eyes are"),
  audienceAreas: listOf(area, VENUE_LIMITS.areas).describe("Where people stand"),
  waterAreas: listOf(area, VENUE_LIMITS.areas).describe("Where the ground reflects the show"),
  haze: numberFrom(0, 1).describe("How much the air scatters light. 0 is clear"),
  droneModelId: assetId.nullable().describe("The mesh that stations may draw the swarm with"),
};

export const venueAsset = z
  .object({
    id: z.string(),
    kind: z.enum(ASSET_KINDS),
    filename: z.string(),
    sizeBytes: z.number(),
    path: z.string().describe("Its main file, below /venue/assets/:id/"),
    bounds: mapBounds.optional(),
    map: mapFacts.optional(),
    ...warningSchemas(),
  })
  .overwrite(withNotes);
export type VenueAsset = z.infer<typeof venueAsset>;

export const assetOptions = z.object({
  kind: oneOf(ASSET_KINDS),
  filename: z.string({ error: "Give one name" }).optional().describe("What lists and messages call it"),
});

export const venue = z.object({
  ...parts,
  maps: parts.maps.default([]),
  audienceAreas: parts.audienceAreas.default([]),
  rig: venueRig.nullable().default(null).describe("The lighting rig, which /rig changes"),
  waterAreas: parts.waterAreas.default([]),
  haze: parts.haze.default(DEFAULT_HAZE),
  siteId: z.string().default(FIRST_SITE_ID).describe("The active site"),
  siteName: z.string().default(FIRST_SITE_NAME),
  assets: z.array(venueAsset),
  revision: z.int().describe("The ETag"),
});
export type Venue = z.infer<typeof venue>;

/** Each part that is given is replaced whole. */
export const venueChange = z.strictObject(parts).partial();
export type VenueChange = z.input<typeof venueChange>;
