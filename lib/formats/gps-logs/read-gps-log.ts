import { quote } from "#contract/api/describe-issue.ts";
import { ROUTE_LIMITS } from "#contract/api/route-schemas.ts";
import { sizeText } from "#contract/limits/import-limits.ts";
import { utf8Bytes } from "#core/text/as-utf8.ts";
import { memorySource } from "../files/byte-source.ts";
import { isJunk, stemOf } from "../files/entry-names.ts";
import { bufferOf, decodingOf } from "../files/entry-text.ts";
import { foreignFile, foreignFiles } from "../files/foreign-files.ts";
import { ImportError } from "../files/import-error.ts";
import { GEOJSON_MEMORY_BYTES, KML_ROOTS } from "../files/map-text.ts";
import { listZip, startsLikeZip } from "../files/zip-directory.ts";
import { parseJsonFile } from "../json/parse-json.ts";
import { looksLikeTlog } from "../mavlink/tlog.ts";
import { cleanGpsTrack, isOnEarth, isPlaced } from "./clean-gps-track.ts";
import { readCsvLog } from "./csv-log.ts";
import { DJI_NAMESPACE, readDjiMission } from "./dji-mission.ts";
import { type GpsLog, pointsText, type RawGpsTrack } from "./fixes.ts";
import { readGeoJson } from "./geojson.ts";
import type { GpsTrack } from "./gps-track.ts";
import { readGpx } from "./gpx.ts";
import { readKml } from "./kml.ts";
import { XmlCursor } from "./xml-cursor.ts";

/** Of a file, and of what a KMZ inflates to. */
const MAX_TRACK_BYTES = ROUTE_LIMITS.fileBytes;
const LISTED_TRACKS = 8;
const TELEMETRY_LOG = "It is a MAVLink telemetry log. Import it, and it becomes a recording.";
const REMEDY = 'Give GPX, KML, KMZ, GeoJSON, or a CSV with columns named "latitude" and "longitude".';

export interface GpsLogOptions {
  /** For messages, and to name a track that has no name. The format is told by content. */
  filename?: string | undefined;
  /** Which of the file's tracks, from 1. Unless given, the one with the most points. */
  track?: number | undefined;
  /** Of its text. Unless given, it is detected. */
  encoding?: string | undefined;
}

/** Reads GPX, KML, KMZ, GeoJSON or a flight log's CSV. Throws an `ImportError` that names the line and the remedy. */
export async function readGpsLog(bytes: Uint8Array, options: GpsLogOptions = {}): Promise<GpsTrack> {
  const entry = options.filename?.split(/[/\\]/).at(-1) || "Track";
  checkSize(bytes.length, entry);
  const unpacked = startsLikeZip(bytes) ? await unpackTrack(bytes, entry) : bytes;
  const foreign = looksLikeTlog(unpacked.subarray(0, 1 << 16))
    ? TELEMETRY_LOG
    : foreignFile(unpacked, [entry], options.encoding)?.detail;
  const assumed: string[] = [];
  const text = utf8Bytes(
    unpacked,
    decodingOf(options.encoding, ({ detail }) => assumed.push(detail)),
  );
  const file = readFile(bufferOf(text), entry, foreign);
  const places = file.places.filter((place) => isPlaced(place) && isOnEarth(place));
  const tracks = file.tracks.filter(({ fixes }) => fixes.length > 0);
  if (tracks.length === 0) tracks.push(...tracksThrough(places, file, entry, foreign));

  const longest = tracks.reduce((best, each) => (each.fixes.length > best.fixes.length ? each : best));
  const raw = options.track === undefined ? longest : tracks[options.track - 1];
  if (!raw) throw new ImportError({ entry }, `It has no track ${quote(options.track)}. Choose from ${listOf(tracks)}.`);
  const number = tracks.indexOf(raw) + 1;
  const track = cleanGpsTrack({ ...raw, warnings: [...file.warnings, ...raw.warnings, ...assumed] }, entry);
  if (tracks.length > 1 && options.track === undefined) {
    track.warnings.unshift(
      `The file has ${tracks.length} tracks: ${listOf(tracks)}. The longest, ${number}, was read.`,
    );
  }
  return {
    ...track,
    name: track.name || stemOf(entry),
    waypoints: places.map(({ name, latitude, longitude, altitudeM }) => {
      return { name, latitude, longitude, altitudeM: Number.isNaN(altitudeM) ? undefined : altitudeM };
    }),
  };
}

function listOf(tracks: RawGpsTrack[]): string {
  const listed = tracks.slice(0, LISTED_TRACKS).map(({ name, fixes }, index) => {
    return `${index + 1}${name && ` ${quote(name)}`} (${pointsText(fixes.length)})`;
  });
  return listed.join(", ") + (tracks.length > LISTED_TRACKS ? ` and so on to ${tracks.length}` : "");
}

function checkSize(sizeBytes: number, entry: string): void {
  if (sizeBytes <= MAX_TRACK_BYTES) return;
  const cause = `It is ${sizeText(sizeBytes)}, and a track may be ${sizeText(MAX_TRACK_BYTES)}. Export one flight.`;
  throw new ImportError({ entry }, cause, 413);
}

/** A KMZ's track is DJI's waylines, or else its first KML, nearest the root. Any other ZIP must hold one track. */
async function unpackTrack(bytes: Uint8Array, entry: string): Promise<Uint8Array> {
  const files = (await listZip(entry, memorySource(bytes))).filter(({ name }) => !isJunk(name));
  const depthOf = ({ name }: { name: string }): number => name.split("/").length;
  const waylines = files.find(({ name }) => /\.wpml$/i.test(name));
  const [kml] = waylines
    ? [waylines]
    : files.filter(({ name }) => /\.kml$/i.test(name)).sort((a, b) => depthOf(a) - depthOf(b));
  const others = files.length === 1 ? files : files.filter(({ name }) => /\.(gpx|(geo)?json|csv)$/i.test(name));
  if (!kml && others.length !== 1) {
    const cause = (await foreignFiles(files)) ?? `The ZIP holds ${others.length} GPS tracks. Unpack it, and give one.`;
    throw new ImportError({ entry }, cause);
  }
  const chosen = kml ?? others[0];
  checkSize(chosen.sizeBytes, entry);
  return chosen.read();
}

/** `foreign` says what the file is, should no reader take it. */
function readFile(text: Buffer, entry: string, foreign: string | undefined): GpsLog {
  const head = text.toString("utf8", 0, 4096).trimStart();
  if (head === "" && text.length <= 4096) throw new ImportError({ entry }, `It is empty. ${REMEDY}`);
  if (head.startsWith("<")) return readXml(text.toString(), entry, foreign);
  if (/^(\{\s*["}]|\[\s*[{\]])/.test(head))
    return readGeoJson(parseJsonFile(text.toString(), entry, GEOJSON_MEMORY_BYTES), entry);
  const log = readCsvLog(text, entry);
  if (log) return log;
  if (foreign) throw new ImportError({ entry }, foreign);
  const hint = head.includes("\0") ? " Convert a DJI log or a spreadsheet to CSV first." : "";
  throw new ImportError({ entry }, `It is not a GPS track that can be read. ${REMEDY}${hint}`);
}

function readXml(text: string, entry: string, foreign: string | undefined): GpsLog {
  const xml = new XmlCursor(text, entry);
  xml.next();
  if (xml.name === "gpx") return readGpx(xml);
  const isDji = DJI_NAMESPACE.test(text.slice(0, 4096)) && /<\w+:(executeHeight|height|globalHeight)>/.test(text);
  if (KML_ROOTS.includes(xml.name)) return isDji ? readDjiMission(xml) : readKml(xml);
  throw new ImportError({ entry }, foreign ?? `It is XML, but neither GPX nor KML. ${REMEDY}`);
}

/** A mission may be saved as nothing but its waypoints. */
function tracksThrough(
  places: GpsLog["places"],
  { warnings, throughPlaces }: GpsLog,
  entry: string,
  foreign: string | undefined,
): RawGpsTrack[] {
  if (places.length < 2) {
    const cause = warnings.length > 0 ? "It is cut short before its track begins." : "It holds no track or line.";
    throw new ImportError({ entry }, foreign ?? `${cause} Export the flight's path again.`);
  }
  const warning = `The file has no line, so its ${places.length} places were joined in their order.`;
  const tracks = throughPlaces ?? [{ name: "", fixes: places, altitudeBase: "seaLevel", warnings: [] }];
  return tracks.map((track) => ({ ...track, warnings: [warning, ...track.warnings] }));
}
