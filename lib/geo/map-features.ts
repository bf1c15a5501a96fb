// What mapping programs save, as GeoJSON features.
import { kml } from "@tmcw/togeojson";
import { DOMParser, type Document, ParseError } from "@xmldom/xmldom";
import { z } from "zod";
import { describeIssue, quote } from "../api/describe-issue.ts";
import { memorySource } from "../import/byte-source.ts";
import { isJunk } from "../import/entry-names.ts";
import { ImportError, sizeText } from "../import/import-error.ts";
import { listZip, startsLikeZip } from "../import/zip-directory.ts";
import { flattened, KML_ROOTS, mapText, parseJson } from "./map-text.ts";

const MAX_UNPACKED_BYTES = 16 * 2 ** 20;
const REMEDY = "Give a GeoJSON, KML or KMZ file.";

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

export interface MapFeature {
  properties: Record<string, unknown>;
  /** A collection of geometries is flattened. */
  shapes: Array<z.infer<typeof shape>>;
}

/** Reads GeoJSON, KML or KMZ, told apart by content. `entry` is what messages call the file. */
export async function readMapFeatures(bytes: Uint8Array, entry: string): Promise<MapFeature[]> {
  const text = mapText(startsLikeZip(bytes) ? await unpackMap(bytes, entry) : bytes).trim();
  if (text === "") throw new ImportError({ entry }, `It is empty. ${REMEDY}`);
  if (text.startsWith("<")) return featuresOf(parseKml(text, entry), entry);
  if (/^[[{]/.test(text)) return featuresOf(parseJson(text, entry), entry);
  throw new ImportError({ entry }, `It is not a map that can be read. ${REMEDY}`);
}

async function unpackMap(bytes: Uint8Array, entry: string): Promise<Uint8Array> {
  const files = await listZip(entry, memorySource(bytes));
  const maps = files.filter(({ name }) => !isJunk(name) && /\.(kml|(geo)?json)$/i.test(name));
  if (maps.length !== 1) throw new ImportError({ entry }, `It holds ${maps.length} KML or GeoJSON files. Give one.`);
  if (maps[0].sizeBytes <= MAX_UNPACKED_BYTES) return maps[0].read();
  throw new ImportError({ entry }, `It inflates to over ${sizeText(MAX_UNPACKED_BYTES)}. Export less of the map.`, 413);
}

function parseKml(text: string, entry: string): unknown {
  const document = parseXml(text, entry);
  if (!KML_ROOTS.includes(document.documentElement?.tagName ?? "")) {
    throw new ImportError({ entry }, `It is XML, but not KML. ${REMEDY}`);
  }
  // The converter would drop a point that it cannot read, and so change an outline without a word.
  for (const element of document.getElementsByTagName("coordinates")) {
    const parts = (element.textContent ?? "").split(",").map((part) => part.trim());
    const points = parts.join(",").split(/\s+/).filter(Boolean);
    const bad = points.find(
      (point) => !/^[^,]+,[^,]+(,[^,]*)?$/.test(point) || point.split(",").some((n) => Number.isNaN(+n)),
    );
    if (bad) {
      const where = { entry, ...(element.lineNumber && { line: element.lineNumber }) };
      throw new ImportError(where, `${quote(bad)} is not a point. Write longitude,latitude and a space after each.`);
    }
    element.textContent = points.join(" ");
  }
  return kml(document);
}

function parseXml(text: string, entry: string): Document {
  // The converter knows KML's elements only without a prefix.
  const prefix = /<(\w+):kml[\s>]/.exec(text)?.[1];
  const bare = prefix ? text.replace(new RegExp(`(</?)${prefix}:`, "g"), "$1") : text;
  try {
    return new DOMParser({ onError: () => {} }).parseFromString(bare, "text/xml");
  } catch (error) {
    if (!(error instanceof ParseError)) throw error;
    throw new ImportError({ entry }, `It is not valid XML (${error.message.slice(0, 120)}). Export it again.`);
  }
}

/** The root may be a collection, a feature, a bare geometry or a list of those. */
function featuresOf(root: unknown, entry: string): MapFeature[] {
  return flattened(root, "features").map((feature, index) => {
    const { type, geometry, properties } = Object(feature);
    const shapes = flattened(type === "Feature" ? geometry : feature, "geometries").map((given) => {
      const { data, error } = shape.safeParse(Object(given));
      if (data) return data;
      throw new ImportError({ entry }, `In feature ${index + 1}, ${describeIssue(error.issues[0], given)}`);
    });
    return { properties: Object(properties), shapes };
  });
}
