import { FLIGHT_PATH_LIMITS } from "#contract/api/flight-path-schemas.ts";
import { quote } from "#contract/api/validation-issues.ts";
import { sizeText } from "#contract/limits/import-limits.ts";
import { UNNAMED_FILE } from "#contract/messages/built-in-names.ts";
import { gpsLogMessages } from "#contract/messages/gps-logs.ts";
import type { CodedMessage, MessageParam } from "#core/errors/coded-message.ts";
import { utf8Bytes } from "#core/text/as-utf8.ts";
import { bufferOf, memorySource } from "../files/byte-source.ts";
import { isJunk, stemOf } from "../files/entry-names.ts";
import { decodingOf } from "../files/entry-text.ts";
import { foreignFile, foreignFiles } from "../files/foreign-files.ts";
import { ImportError } from "../files/import-error.ts";
import { GEOJSON_MEMORY_BYTES, KML_ROOTS } from "../files/map-text.ts";
import { XmlReader } from "../files/xml-reader.ts";
import { listZip, startsLikeZip } from "../files/zip-directory.ts";
import { parseJsonFile } from "../json/parse-json.ts";
import { cleanGpsTrack, isOnEarth, isPlaced } from "./clean-gps-track.ts";
import { readCsvLog } from "./csv-log.ts";
import { djiMissionVisitor, isDjiMission } from "./dji-mission.ts";
import type { GpsLog, RawGpsTrack } from "./fixes.ts";
import { readGeoJson } from "./geojson.ts";
import type { GpsTrack } from "./gps-track.ts";
import { gpxVisitor } from "./gpx.ts";
import { kmlVisitor } from "./kml.ts";

const LISTED_TRACKS = 8;

interface GpsLogOptions {
  /** For messages, and to name a track that has no name. The format is detected from the content. */
  filename?: string | undefined;
  /** Which of the file's tracks, from 1. Unless given, the one with the most points. */
  track?: number | undefined;
  /** Of its text. Unless given, it is detected. */
  encoding?: string | undefined;
}

/** Reads GPX, KML, KMZ, GeoJSON or a flight log's CSV. Throws an `ImportError` that names the line and the remedy. */
export async function readGpsLog(bytes: Uint8Array, options: GpsLogOptions = {}): Promise<GpsTrack> {
  const entry = options.filename?.split(/[/\\]/).at(-1) || UNNAMED_FILE.gpsLog;
  checkSize(bytes.length, entry);
  const unpacked = startsLikeZip(bytes) ? await unpackLog(bytes, entry) : bytes;
  const foreign = foreignFile(unpacked, [entry], options.encoding);
  const assumed: CodedMessage[] = [];
  const decoding = decodingOf(options.encoding, (warning) => assumed.push(warning));
  const file = readFile(bufferOf(utf8Bytes(unpacked, decoding)), entry, foreign);
  const places = file.places.filter((place) => isPlaced(place) && isOnEarth(place));
  const tracks = file.tracks.filter(({ fixes }) => fixes.length > 0);
  if (tracks.length === 0) tracks.push(...tracksThrough(places, file, entry, foreign));

  const longest = tracks.reduce((best, each) => (each.fixes.length > best.fixes.length ? each : best));
  const raw = options.track === undefined ? longest : tracks[options.track - 1];
  if (!raw) {
    const refusal = gpsLogMessages.gpsLogNoSuchTrack({ track: options.track ?? 0, tracks: listOf(tracks) });
    throw new ImportError(entry, refusal);
  }
  const track = cleanGpsTrack({ ...raw, warnings: [...file.warnings, ...raw.warnings, ...assumed] }, entry);
  if (tracks.length > 1 && options.track === undefined) {
    const choice = { count: tracks.length, tracks: listOf(tracks), track: tracks.indexOf(raw) + 1 };
    track.warnings.unshift(gpsLogMessages.gpsLogLongestTrackRead(choice));
  }
  return {
    ...track,
    name: track.name || stemOf(entry),
    waypoints: places.map(({ name, latitude, longitude, altitudeM }) => {
      return { name, latitude, longitude, altitudeM: Number.isNaN(altitudeM) ? undefined : altitudeM };
    }),
  };
}

function listOf(tracks: RawGpsTrack[]): MessageParam {
  const listed = tracks.slice(0, LISTED_TRACKS).map(({ name, fixes }, index) => {
    return gpsLogMessages.gpsTrackListed({ label: `${index + 1}${name && ` ${quote(name)}`}`, count: fixes.length });
  });
  return tracks.length > LISTED_TRACKS ? gpsLogMessages.gpsTracksUpTo({ tracks: listed, last: tracks.length }) : listed;
}

function checkSize(sizeBytes: number, entry: string): void {
  if (sizeBytes <= FLIGHT_PATH_LIMITS.fileBytes) return;
  const cause = gpsLogMessages.gpsLogTooLarge({
    size: sizeText(sizeBytes),
    most: sizeText(FLIGHT_PATH_LIMITS.fileBytes),
  });
  throw new ImportError(entry, cause, 413);
}

/** A KMZ's track is DJI's waylines, or else its first KML, nearest the root. Any other ZIP must hold one track. */
async function unpackLog(bytes: Uint8Array, entry: string): Promise<Uint8Array> {
  const files = (await listZip(entry, memorySource(bytes))).filter(({ name }) => !isJunk(name));
  const depthOf = ({ name }: { name: string }): number => name.split("/").length;
  const waylines = files.find(({ name }) => /\.wpml$/i.test(name));
  const [kml] = waylines
    ? [waylines]
    : files.filter(({ name }) => /\.kml$/i.test(name)).sort((a, b) => depthOf(a) - depthOf(b));
  const others = files.length === 1 ? files : files.filter(({ name }) => /\.(gpx|(geo)?json|csv)$/i.test(name));
  if (!kml && others.length !== 1) {
    const cause = (await foreignFiles(files)) ?? gpsLogMessages.gpsLogZipAmbiguous({ count: others.length });
    throw new ImportError(entry, cause);
  }
  const chosen = kml ?? others[0];
  checkSize(chosen.sizeBytes, entry);
  return chosen.read();
}

/** `foreign` is the refusal for a format that is recognised but not read. */
function readFile(text: Buffer, entry: string, foreign: CodedMessage | undefined): GpsLog {
  const head = text.toString("utf8", 0, 4096).trimStart();
  if (head === "" && text.length <= 4096) throw new ImportError(entry, gpsLogMessages.gpsLogEmpty());
  if (head.startsWith("<")) return readXml(text.toString(), entry, foreign);
  if (/^(\{\s*["}]|\[\s*[{\]])/.test(head))
    return readGeoJson(parseJsonFile(text.toString(), entry, GEOJSON_MEMORY_BYTES), entry);
  const log = readCsvLog(text, entry);
  if (log) return log;
  const unknown = head.includes("\0") ? gpsLogMessages.gpsLogBinary : gpsLogMessages.gpsLogUnknownFormat;
  throw new ImportError(entry, foreign ?? unknown());
}

function readXml(text: string, entry: string, foreign: CodedMessage | undefined): GpsLog {
  const xml = new XmlReader(text, entry);
  return xml.read((root) => {
    if (root === "gpx") return gpxVisitor(xml);
    if (KML_ROOTS.includes(root)) return isDjiMission(text) ? djiMissionVisitor(xml) : kmlVisitor(xml);
    throw new ImportError(entry, foreign ?? gpsLogMessages.gpsLogOtherXml());
  });
}

/** A mission may be saved as nothing but its waypoints. */
function tracksThrough(
  places: GpsLog["places"],
  { warnings, throughPlaces }: GpsLog,
  entry: string,
  foreign: CodedMessage | undefined,
): RawGpsTrack[] {
  if (places.length < 2) {
    const refusal = warnings.length > 0 ? gpsLogMessages.gpsLogCutBeforeTrack : gpsLogMessages.gpsLogNoTrack;
    throw new ImportError(entry, foreign ?? refusal());
  }
  const warning = gpsLogMessages.gpsLogPlacesJoined({ count: places.length });
  const tracks = throughPlaces ?? [{ name: "", fixes: places, altitudeBase: "seaLevel", warnings: [] }];
  return tracks.map((track) => ({ ...track, warnings: [warning, ...track.warnings] }));
}
