// The JSON of `POST /venue/terrain` and `GET /venue/geoid`.

import { z } from "zod";
import { GEO_RANGES } from "#core/geo/ranges.ts";
import { numberFrom } from "./field-schemas.ts";
import { geoPoint, geoPointQuery } from "./geo-schemas.ts";

const MOST_ROWS = 257;

const heightGrid = z
  .array(z.array(numberFrom(...GEO_RANGES.altitudeM).nullable(), { error: "Give a list" }), { error: "Give a list" })
  .min(2, "Give at least 2 rows")
  .max(MOST_ROWS, `Give at most ${MOST_ROWS} rows`)
  .refine(
    (rows) => rows.every(({ length }) => length === rows.length),
    "Give as many heights in each row as there are rows",
  );

export const terrainSource = z.strictObject({
  mapId: z.string({ error: "Give the id of a terrain map" }).optional(),
  heightsM: heightGrid
    .optional()
    .describe("In place of a map: above sea level, in rows from the north-west; null is unknown"),
  isFromTiles: z.boolean().optional().describe("The heights are those of the 3D Tiles, which are drawn in their place"),
  centre: geoPoint.omit({ altitudeM: true }).optional().describe("The anchor, unless given"),
  widthM: numberFrom(10, 50_000).default(2000).describe("The side of the square"),
});
export type TerrainSource = z.infer<typeof terrainSource>;

export const geoidQuery = geoPointQuery.omit({ altitudeM: true });
export const geoid = z.object({ geoidOffsetM: z.number().describe("How far sea level lies above the ellipsoid") });
