// Files that people try, and that no reader of ours takes. Naming one tells its owner what to do.
import type { Entry } from "./bundle.ts";

export const FOREIGN_HEAD_BYTES = 4096;
const AS_CSV = "Convert it to CSV first.";
const UNPACK = "Unpack it, or pack it as a ZIP.";
const SPREADSHEET = ["a spreadsheet", "Save it as CSV."] as const;
const FROM_THE_DESIGN = "Export the show from the program that made it.";
const SHAPEFILE = ["an ESRI shapefile", "Export it as GeoJSON or KML, in WGS 84."] as const;

type Kind = [sign: RegExp, what: string, remedy: string];

/** By the first bytes, one character each. */
const BY_CONTENT: Kind[] = [
  [/^ULog/, "a PX4 ULog", "Convert it with ulog2csv, and give its table of global positions."],
  [/^\xa3\x95\x80|^FMT, ?128,/, "an ArduPilot DataFlash log", "Make a GPX of it in Mission Planner."],
  [/^H Product:Blackbox/, "a Betaflight or INAV blackbox log", AS_CSV],
  [/^.{16}BUILD /s, "a DJI aircraft log", AS_CSV],
  [/^\d+\r?\n[\d:,]+ --> /, "a video's subtitles", AS_CSV],
  [/^.{8}\.FIT/s, "a Garmin FIT file", "Export it as GPX."],
  [/<TrainingCenterDatabase/, "a Garmin TCX file", "Export it as GPX."],
  [/^\$G[A-Z](GGA|RMC),/m, "an NMEA log", "Export it as GPX."],
  [/^A\w{3}.*\r?\nHF/, "an IGC flight log", "Export it as GPX."],
  [/^#ROSBAG/, "a ROS bag", AS_CSV],
  [/^QGC WPL /, "a ground station's waypoint list", "Export the mission as KML."],
  [/"fileType"\s*:\s*"Plan"/, "a QGroundControl plan", "Export the mission as KML."],
  [/^skyb/, "one drone's compiled Skybrush show", "Give the .skyc that it was made from."],
  [/^BLENDER/, "a Blender project", FROM_THE_DESIGN],
  [/^(Kaydara FBX|glTF|Ogawa)/, "a 3D model or animation", FROM_THE_DESIGN],
  [/^\0\0'\n/, ...SHAPEFILE],
  [/^\xd0\xcf.\xe0/, "an old Office document", "Save it as CSV."],
  [/^%PDF-/, "a PDF", "Give the data that it was made from."],
  [/^Rar!/, "a RAR archive", UNPACK],
  [/^7z\xbc\xaf/, "a 7-Zip archive", UNPACK],
  [/^.\x8b\cH/s, "a gzip archive", UNPACK],
];
/** By the name of the file, or of a file in it. DJI encrypts its records, so they have no other sign. */
const BY_NAME: Kind[] = [
  [/FlightRecord[^/]*\.txt$/i, "a DJI flight record", "Convert it to CSV first, as Airdata does."],
  [/(^|\/)workbook\.(xml|bin)$|^content\.xml$/, ...SPREADSHEET],
  [/\.shp$/i, ...SHAPEFILE],
];

/** For a file that could not be read: sentences that say what it is and what to do. Unset if it is unknown. */
export function foreignFile(head: Uint8Array, names: string[] = []): string | undefined {
  const bytes = String.fromCharCode(...head.subarray(0, FOREIGN_HEAD_BYTES));
  const inner = bytes.startsWith("PK") && /xl\/|opendocument\.spreadsheet|\[Content_Types\]/.test(bytes);
  const [, what, remedy] =
    BY_CONTENT.find(([sign]) => sign.test(bytes)) ??
    BY_NAME.find(([sign]) => names.some((name) => sign.test(name))) ??
    (inner ? [undefined, ...SPREADSHEET] : []);
  return what && `It is ${what}, which cannot be read here. ${remedy}`;
}

/** The same for the files of a folder or a ZIP. */
export async function foreignFiles(entries: Entry[]): Promise<string | undefined> {
  const head = entries.length === 1 ? await entries[0].head(FOREIGN_HEAD_BYTES) : new Uint8Array();
  const names = entries.map(({ name }) => name);
  return foreignFile(head, names);
}
