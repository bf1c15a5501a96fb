import { quote } from "#contract/api/validation-issues.ts";
import { gpsLogMessages } from "#contract/messages/gps-logs.ts";
import type { CodedMessage } from "#core/errors/coded-message.ts";
import { ImportError } from "../files/import-error.ts";
import { flattened } from "../files/map-text.ts";
import { aircraftFields, byAircraft } from "./aircraft.ts";
import { checkPointCount, decimalOf, type Fix, type GpsLog } from "./fixes.ts";
import { TimeReader } from "./time-reader.ts";
import { scaleUnitlessTimes } from "./unitless-times.ts";

const LINES = ["LineString", "MultiLineString", "MultiPoint"];
const OTHERS = ["Point", "Polygon", "MultiPolygon"];

/** Times are `coordinateProperties.times`, `coordTimes` or a fourth coordinate. A feature's lines are joined. */
export function readGeoJson(root: unknown, entry: string): GpsLog {
  const file: GpsLog = { tracks: [], places: [], warnings: [] };
  const reader = new TimeReader();
  const placeProperties: Array<Record<string, unknown>> = [];
  let pointCount = 0;
  for (const [index, feature] of flattened(root, "features").entries()) {
    const fail = (cause: CodedMessage) => new ImportError(entry, cause);
    const where = { feature: index + 1 };
    const { type, geometry, properties } = Object(feature);
    const { name: title, coordinateProperties, coordTimes, times, time, timestamp } = Object(properties);
    const name = typeof title === "string" ? title.trim() : "";
    let isUnitless = false;

    const fixOf = (position: unknown, stamp: unknown, at: number): Fix => {
      checkPointCount(++pointCount, entry);
      const cells: unknown[] = Array.isArray(position) ? position : [];
      const [longitude, latitude, altitudeM] = [0, 1, 2].map((axis) => numberOf(cells[axis]));
      if (cells.length < 2 || longitude === undefined || latitude === undefined || altitudeM === undefined) {
        throw fail(gpsLogMessages.geoJsonBadPoint({ ...where, point: at + 1, value: quote(position ?? null) }));
      }
      const given = stamp ?? cells[3];
      const count = numberOf(given);
      isUnitless ||= Number.isFinite(count);
      const timeS = count ?? reader.read(String(given));
      if (timeS !== undefined) return { latitude, longitude, altitudeM, timeS, line: undefined };
      throw fail(gpsLogMessages.geoJsonBadTime({ ...where, point: at + 1, value: quote(given) }));
    };

    const lines: unknown[][] = [];
    for (const shape of flattened(type === "Feature" ? geometry : feature, "geometries")) {
      const { type: kind, coordinates } = Object(shape);
      if (kind === "Point") {
        file.places.push({ ...fixOf(coordinates, stampOf(time ?? timestamp), 0), name });
        placeProperties.push(Object(properties));
      }
      if (coordinates !== undefined && ![...LINES, ...OTHERS].includes(kind)) {
        throw fail(gpsLogMessages.geoJsonBadType({ ...where, type: quote(kind ?? null) }));
      }
      if (!LINES.includes(kind)) continue;
      if (!Array.isArray(coordinates)) throw fail(gpsLogMessages.geoJsonNoCoordinates({ ...where, type: kind }));
      lines.push(kind === "MultiLineString" ? coordinates.flat() : coordinates);
    }
    if (lines.length === 0) continue;
    const positions = lines.flat();
    const listed: unknown = [Object(coordinateProperties).times, coordTimes, times].find(Array.isArray);
    const stamps: unknown[] = Array.isArray(listed) ? listed.flat() : [];
    if (stamps.length > 0 && stamps.length !== positions.length) {
      throw fail(gpsLogMessages.geoJsonTimesMismatch({ ...where, times: stamps.length, points: positions.length }));
    }
    const fixes = positions.map((position, at) => fixOf(position, stamps[at], at));
    file.tracks.push({ name, fixes, altitudeBase: "seaLevel", warnings: isUnitless ? scaleUnitlessTimes(fixes) : [] });
  }
  const keys = Object.keys(placeProperties[0] ?? {});
  for (const { index, isSure } of aircraftFields(keys)) {
    const names = placeProperties.map((properties) => String(properties[keys[index]] ?? ""));
    const groups = byAircraft(file.places, names, isSure);
    if (!groups) continue;
    file.throughPlaces ??= Array.from(groups, ([name, fixes]) => ({
      name,
      fixes,
      altitudeBase: "seaLevel",
      warnings: [],
    }));
  }
  return file;
}

/** A place's `time` may be anything, such as opening hours. */
function stampOf(value: unknown): string | undefined {
  return typeof value === "string" && new TimeReader().read(value) !== undefined ? value : undefined;
}

function numberOf(value: unknown): number | undefined {
  if (value === null || value === undefined) return Number.NaN;
  if (typeof value === "number") return Number.isFinite(value) ? value : undefined;
  return typeof value === "string" ? decimalOf(value.trim()) : undefined;
}
