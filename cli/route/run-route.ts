import { readFile, realpath, stat } from "node:fs/promises";
import {
  FLIGHT_PATH_LIMITS,
  GPS_LOG_TOO_LARGE,
  type LimitedStretch,
  type RouteOptions,
  type RouteSummary,
} from "#contract/api/flight-path-schemas.ts";
import { UserError } from "#core/errors/user-error.ts";
import { makeFlightPath } from "#engines/flight-paths/make-flight-path.ts";
import { readGpsLog } from "#formats/gps-logs/read-gps-log.ts";
import { namingMisplacedShow } from "#formats/import/misplaced-show.ts";
import { writeShowDocument } from "#formats/show-document/show-document.ts";
import { HeightField } from "#model/terrain/height-field.ts";
import { UNFINISHED_SUFFIX, writeAtomically } from "#runtime/storage/atomic-file.ts";
import { asUnreadable, isAnyOf } from "../files/user-files.ts";
import { warningLine } from "../terminal/failure.ts";
import { counted, plain, plainJson } from "../terminal/text.ts";

/** JSON under such a name would not open in the program that it is meant for, and might replace another flight's log. */
const OTHER_FORMATS = /\.(csv|geojson|gpx|kml|kmz|mcap|skyc|tlog|vviz|zip)$/i;
const LISTED_STRETCHES = 10;

export async function runRoute(path: string, flags: RouteFlags, options: RouteOptions): Promise<void> {
  await checkOutputPath(flags.out, [path, flags.terrain]);
  const ground = await groundOf(flags, options);
  const bytes = await readInput(path);
  const track = await namingMisplacedShow(bytes, path, () => readGpsLog(bytes, { ...options, filename: path }));
  const { show, summary } = makeFlightPath(track, options, ground);
  const { location, ...curves } = show;
  // A link is written through, not replaced.
  const target = await realpath(flags.out).catch(() => flags.out);
  await writeAtomically(target, writeShowDocument(curves, { location })).catch(({ code }: NodeJS.ErrnoException) => {
    throw new UserError(`Cannot write ${flags.out} (${code}). Check that its folder is yours and has room.`);
  });
  console.log(flags.json ? plainJson(summary) : summaryLines(summary, flags.out).map(plain).join("\n"));
}

async function readInput(path: string): Promise<Uint8Array> {
  const fail = asUnreadable(path);
  const stats = await stat(path).catch(fail);
  if (stats.isDirectory()) throw new UserError(`${path} is a folder. Give one file.`);
  if (stats.size > FLIGHT_PATH_LIMITS.fileBytes) throw new UserError(`${path}: ${GPS_LOG_TOO_LARGE.detail}`);
  return readFile(path).catch(fail);
}

async function checkOutputPath(out: string, inputs: Array<string | undefined>): Promise<void> {
  if (OTHER_FORMATS.test(out)) {
    throw new UserError(
      `A route is saved as JSON, which ${out} does not suggest. Give --out a name that ends in .json.`,
    );
  }
  const existing = await stat(out).catch(() => undefined);
  if (existing && !existing.isFile()) throw new UserError(`${out} is not a plain file. Give --out a file's name.`);
  if ((await isAnyOf(out, inputs)) || (await isAnyOf(out + UNFINISHED_SUFFIX, inputs))) {
    throw new UserError(`Writing ${out} would replace a file that is being read. Give --out another name.`);
  }
}

async function groundOf(flags: RouteFlags, { aboveTerrainM }: RouteOptions): Promise<HeightField | undefined> {
  const { terrain, terrainWidth: widthM, terrainLow: lowM, terrainHigh: highM } = flags;
  if (terrain === undefined) {
    if (widthM === undefined && highM === undefined && lowM === 0) return undefined;
    throw new UserError(
      "--terrain-width, --terrain-low and --terrain-high describe a height map. Give it as --terrain.",
    );
  }
  if (widthM === undefined || highM === undefined || aboveTerrainM === undefined) {
    throw new UserError("--terrain needs --terrain-width, --terrain-high and --above-terrain. Give each in metres.");
  }
  const { readHeightMap } = await import("#formats/terrain/read-height-map.ts");
  const map = readHeightMap(await readInput(terrain), terrain);
  return new HeightField(map, { centreCm: { x: 0, y: 0 }, bearingDeg: 0, widthM, lowM, highM });
}

export interface RouteFlags {
  out: string;
  json?: boolean;
  spline: boolean;
  attitude: boolean;
  terrain?: string;
  terrainWidth?: number;
  terrainLow: number;
  terrainHigh?: number;
}

function summaryLines(summary: RouteSummary, out: string): string[] {
  const { name, pointsInFile, pointsBefore, pointsAfter, origin, limited, limitedCount } = summary;
  const dropped = pointsInFile > pointsBefore ? ` (of ${pointsInFile.toLocaleString("en")} in the file)` : "";
  const altitude = origin.altitudeM === undefined ? "" : `, ${origin.altitudeM.toFixed(1)} m`;
  const unlisted = limitedCount - LISTED_STRETCHES;
  return [
    `Saved "${name}" as ${out}.`,
    `  Points             ${pointsBefore.toLocaleString("en")} before${dropped}, ${pointsAfter.toLocaleString("en")} after`,
    `  Length             ${summary.lengthM.toFixed(1)} m`,
    `  Duration           ${summary.durationS.toFixed(1)} s`,
    `  Largest departure  ${summary.largestDepartureM.toFixed(2)} m`,
    `  Origin             ${origin.latitude.toFixed(7)}, ${origin.longitude.toFixed(7)}${altitude}`,
    ...limited.slice(0, LISTED_STRETCHES).map(stretchLine),
    ...(unlisted > 0 ? [`  A limit binds in ${counted(unlisted, "more place")}; see --json.`] : []),
    ...summary.notes.map((warning) => `  ${warningLine(warning)}`),
  ];
}

function stretchLine({ limit, startS, endS, wanted }: LimitedStretch): string {
  const asked = wanted === null ? "has a corner" : `asks for ${wanted.toFixed(1)}${limit === "climb" ? " m/s" : "°/s"}`;
  return `  The ${limit} limit binds from ${startS.toFixed(1)} to ${endS.toFixed(1)} s, where the track ${asked}.`;
}
