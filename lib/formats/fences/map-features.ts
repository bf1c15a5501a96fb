// What mapping programs save, as GeoJSON features.

import { z } from "zod";
import { issueMessage } from "#contract/api/validation-issues.ts";
import { sizeText } from "#contract/limits/import-limits.ts";
import { fenceFileMessages } from "#contract/messages/fence-files.ts";
import { type Decoding, decodeText } from "#core/text/decode-text.ts";
import { memorySource } from "../files/byte-source.ts";
import { isJunk } from "../files/entry-names.ts";
import { foreignFiles } from "../files/foreign-files.ts";
import { ImportError } from "../files/import-error.ts";
import { flattened } from "../files/map-text.ts";
import { listZip, startsLikeZip } from "../files/zip-directory.ts";

const MAX_UNPACKED_BYTES = 16 * 2 ** 20;

const position = z.array(z.number("Give a number"), "Give [longitude, latitude]").min(2, "Give [longitude, latitude]");
const line = z.array(position, "Give a list of points");
const lines = z.array(line, "Give a list of outlines");
const shape = z.discriminatedUnion(
  "type",
  [
    z.object({ type: z.literal("Point"), coordinates: position }),
    z.object({ type: z.literal(["MultiPoint", "LineString"]), coordinates: line }),
    z.object({ type: z.literal(["MultiLineString", "Polygon"]), coordinates: lines }),
    z.object({ type: z.literal("MultiPolygon"), coordinates: z.array(lines, "Give a list of polygons") }),
  ],
  "Give a GeoJSON type, such as Polygon",
);
/** Longitude, latitude and perhaps a height. */
export type Position = z.infer<typeof position>;

export interface MapShape {
  /** `Other` is of a type that cannot be read. */
  geometry: z.infer<typeof shape> | { type: "Other"; given: string };
  /** Its members besides the coordinates, such as ED-318's `layer` and `extent`. */
  members: Record<string, unknown>;
}

export interface MapFeature {
  properties: Record<string, unknown>;
  /** A collection of geometries is flattened. */
  shapes: MapShape[];
  /** The names of the KML folders that it is in, the innermost first. */
  folders: string[];
  /** The name of its document or collection. */
  title: string;
  /** Only in KML. */
  altitudeMode?: string | undefined;
}

/** The text of a file, or of the map in a KMZ. `entry` is what messages call the file. */
export async function unpackedMapText(bytes: Uint8Array, entry: string, decoding: Decoding): Promise<string> {
  return decodeText(startsLikeZip(bytes) ? await unpackMap(bytes, entry) : bytes, decoding).trim();
}

async function unpackMap(bytes: Uint8Array, entry: string): Promise<Uint8Array> {
  const files = await listZip(entry, memorySource(bytes));
  const maps = files.filter(({ name }) => !isJunk(name) && /\.(kml|(geo)?json)$/i.test(name));
  if (maps.length !== 1) {
    const cause = (await foreignFiles(files)) ?? fenceFileMessages.fenceZipAmbiguous({ count: maps.length });
    throw new ImportError(entry, cause);
  }
  if (maps[0].sizeBytes <= MAX_UNPACKED_BYTES) return maps[0].read();
  throw new ImportError(entry, fenceFileMessages.fenceZipTooLarge({ most: sizeText(MAX_UNPACKED_BYTES) }), 413);
}

/** The root may be a collection, a feature, a bare geometry or a list of those; or ED-269's list of zones. */
export function geoJsonFeatures(root: unknown, entry: string): MapFeature[] {
  const { name: title, UASZoneList: zones } = Object(root);
  return flattened(zones ?? root, "features").map((feature, index) => {
    // An ED-269 zone has its properties beside its geometry.
    const { geometry, properties, ...rest } = Object(feature);
    const isFeature = rest.type === "Feature" || geometry !== undefined;
    const shapes = flattened(isFeature ? geometry : feature, "geometries").map((given) => {
      const { horizontalProjection, ...volume } = Object(given);
      const { type, coordinates, center, bbox: _box, crs: _crs, ...members } = { ...volume, ...horizontalProjection };
      const stated = type === "Circle" ? { type: "Point", coordinates: center ?? coordinates } : { type, coordinates };
      const { data, error } = shape.safeParse(stated);
      if (data) return { geometry: data, members: { ...Object(geometry?.layer), ...members } };
      if (typeof type === "string" && error.issues[0].path[0] === "type") {
        return { geometry: { type: "Other" as const, given: type }, members };
      }
      const issue = issueMessage(error.issues[0], stated);
      throw new ImportError(entry, fenceFileMessages.fenceFeatureInvalid({ feature: index + 1, issue }));
    });
    const own = isFeature && rest.type !== "Feature" ? { ...rest, ...properties } : Object(properties);
    return { properties: own, shapes, folders: [], title: typeof title === "string" ? title : "" };
  });
}
