// What mapping programs save, as GeoJSON features.

import { kml } from "@tmcw/togeojson";
import { DOMParser, type Document, type Node, ParseError } from "@xmldom/xmldom";
import { z } from "zod";
import { describeIssue, quote } from "#contract/api/describe-issue.ts";
import { sizeText } from "#contract/limits/import-limits.ts";
import { type Decoding, decodeText } from "#core/text/decode-text.ts";
import { heapRoomBytes, OUT_OF_MEMORY } from "#runtime/threads/memory-limit.ts";
import { memorySource } from "../files/byte-source.ts";
import { isJunk } from "../files/entry-names.ts";
import { foreignFiles } from "../files/foreign-files.ts";
import { ImportError } from "../files/import-error.ts";
import { flattened, KML_ROOTS } from "../files/map-text.ts";
import { listZip, startsLikeZip } from "../files/zip-directory.ts";

const MAX_UNPACKED_BYTES = 16 * 2 ** 20;
/** What the tree of a document takes, for each tag that opens or closes. */
const BYTES_A_TAG = 1000;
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

export interface MapShape {
  /** `Other` is of a type that cannot be read. */
  geometry: z.infer<typeof shape> | { type: "Other"; given: string };
  /** What it says besides its points, as ED-318's `layer` and `extent` do. */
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
  /** KML's. */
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
    const cause = (await foreignFiles(files)) ?? `It holds ${maps.length} KML or GeoJSON files. Give one.`;
    throw new ImportError({ entry }, cause);
  }
  if (maps[0].sizeBytes <= MAX_UNPACKED_BYTES) return maps[0].read();
  throw new ImportError({ entry }, `It inflates to over ${sizeText(MAX_UNPACKED_BYTES)}. Export less of the map.`, 413);
}

export function kmlFeatures(text: string, entry: string): MapFeature[] {
  const document = parseXml(text, entry);
  if (!KML_ROOTS.includes(document.documentElement?.tagName ?? "")) {
    throw new ImportError({ entry }, `It is XML, but not KML. ${REMEDY}`);
  }
  // The converter would drop a point that it cannot read, and so change an outline without a word.
  // The list is copied, since a live one searches the whole document again after each change.
  for (const element of Array.from(document.getElementsByTagName("coordinates"))) {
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
  // The converter lists the placemarks first, in order. It makes polygons of pictures and links too, which are no zones.
  const features = geoJsonFeatures(kml(document), entry);
  const names = new Map<Node, string>();
  const placemarks = Array.from(document.getElementsByTagName("Placemark"), (placemark, index) => {
    const [mode] = ["altitudeMode", "gx:altitudeMode"].flatMap((tag) => [...placemark.getElementsByTagName(tag)]);
    return { ...features[index], ...placeOf(placemark, names), altitudeMode: mode?.textContent?.trim() };
  });
  const links = Array.from(document.getElementsByTagName("NetworkLink"), (link): MapFeature => {
    const shapes: MapShape[] = [{ geometry: { type: "Other", given: link.tagName }, members: {} }];
    return { properties: { name: nameOf(link) }, shapes, ...placeOf(link, names) };
  });
  return [...placemarks, ...links];
}

/** A document within a document serves as a folder. `names` spares searching a long folder for each placemark. */
function placeOf(element: Node, names: Map<Node, string>): Pick<MapFeature, "folders" | "title"> {
  const containers: Node[] = [];
  for (let node = element.parentNode; node; node = node.parentNode) {
    if (node.nodeName !== "Folder" && node.nodeName !== "Document") continue;
    if (!names.has(node)) names.set(node, nameOf(node));
    containers.push(node);
  }
  const root = containers.at(-1)?.nodeName === "Document" ? containers.pop() : undefined;
  return { folders: containers.map((node) => names.get(node) ?? ""), title: (root && names.get(root)) ?? "" };
}

function nameOf({ childNodes }: Node): string {
  return [...childNodes].find(({ nodeName }) => nodeName === "name")?.textContent ?? "";
}

function parseXml(text: string, entry: string): Document {
  // The parser would take a long time to reach the thread's limit.
  if (text.split("<").length * BYTES_A_TAG > heapRoomBytes()) throw new ImportError({ entry }, OUT_OF_MEMORY, 413);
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
      throw new ImportError({ entry }, `In feature ${index + 1}, ${describeIssue(error.issues[0], stated)}`);
    });
    const own = isFeature && rest.type !== "Feature" ? { ...rest, ...properties } : Object(properties);
    return { properties: own, shapes, folders: [], title: typeof title === "string" ? title : "" };
  });
}
