import { quote } from "#contract/api/describe-issue.ts";
import { CUT_SHORT, type Fix, type GpsLog, type RawGpsTrack } from "./fixes.ts";
import type { XmlCursor } from "./xml-cursor.ts";

/** A line or a gx:Track. A placemark's parts of one kind are joined. */
interface Part {
  isTrack: boolean;
  fixes: Fix[];
  timesS: number[];
  altitudeMode?: string | undefined;
}

export function readKml(xml: XmlCursor): GpsLog {
  const file: GpsLog = { tracks: [], places: [], warnings: [] };
  let placemark = blankPlacemark();
  let part: Part | undefined;
  const pins: Part[] = [];
  const endPart = (): void => {
    if (!part) return;
    const { fixes, timesS } = part;
    if (timesS.length > 0) for (const [index, fix] of fixes.entries()) fix.timeS = timesS[index] ?? Number.NaN;
    placemark.parts.push(part);
    part = undefined;
  };
  const endPlacemark = (): void => {
    const { name, timeS, parts, points, altitudeMode, pointMode } = placemark;
    for (const point of points) {
      file.places.push({ ...point, name, timeS });
      pins.push({ isTrack: false, fixes: [{ ...point, timeS }], timesS: [], altitudeMode: pointMode });
    }
    for (const isTrack of [true, false]) {
      const alike = parts.filter((each) => each.isTrack === isTrack && each.fixes.length > 0);
      if (alike.length > 0) file.tracks.push(joined(name, alike, altitudeMode));
    }
    placemark = blankPlacemark();
  };

  while (xml.next()) {
    const { name, parent } = xml;
    if (xml.isStart) {
      if (name === "LineString" || name === "Track") part = { isTrack: name === "Track", fixes: [], timesS: [] };
      else if (name === "description") xml.skipContent();
    } else if (name === "coord") part?.fixes.push(fixOf(xml, xml.text.split(/[\s,]+/), xml.line));
    else if (name === "when" && parent === "Track") part?.timesS.push(xml.timeS());
    // A place may be stamped with only a day or a year.
    else if (name === "when" && xml.text.includes(":")) placemark.timeS = xml.timeS();
    else if (name === "coordinates" && part) part.fixes = fixesOf(xml, xml.text);
    else if (name === "coordinates" && parent === "Point") placemark.points.push(...fixesOf(xml, xml.text).slice(0, 1));
    else if (name === "altitudeMode" && part && parent !== "Model") part.altitudeMode = xml.text;
    else if (name === "altitudeMode" && parent === "MultiTrack") placemark.altitudeMode = xml.text;
    else if (name === "altitudeMode" && parent === "Point") placemark.pointMode = xml.text;
    else if (name === "name" && parent === "Placemark") placemark.name = xml.text;
    else if (name === "Placemark") endPlacemark();
    else if (part && (name === "LineString" || name === "Track")) {
      const { timesS, fixes } = part;
      if (timesS.length > 0 && timesS.length !== fixes.length) {
        throw xml.error(
          `The track has ${timesS.length} <when> and ${fixes.length} <gx:coord>. Give one of each a point.`,
        );
      }
      endPart();
    }
  }
  if (xml.isCutShort) {
    // The last point may have lost digits.
    if (part && xml.name === "coordinates" && xml.isStart)
      part.fixes = fixesOf(xml, xml.text.replace(/(^|\s)\S*$/, ""));
    file.warnings.push(CUT_SHORT);
  }
  endPart();
  endPlacemark();
  // A pin on the ground, such as Home, says nothing of how the others measure their height.
  const flownMode = pins.find(({ altitudeMode }) => altitudeMode && !altitudeMode.startsWith("clampTo"))?.altitudeMode;
  for (const pin of pins) {
    if (!flownMode || (pin.altitudeMode && !pin.altitudeMode.startsWith("clampTo"))) continue;
    if (flownMode.startsWith("relativeTo")) pin.fixes[0].altitudeM = 0;
    else pin.fixes[0].altitudeM ||= Number.NaN;
    pin.altitudeMode = flownMode;
  }
  if (pins.length > 0) file.throughPlaces = [joined("", pins, undefined)];
  return file;
}

function blankPlacemark(): {
  name: string;
  timeS: number;
  parts: Part[];
  points: Fix[];
  altitudeMode?: string;
  pointMode?: string;
} {
  return { name: "", timeS: Number.NaN, parts: [], points: [] };
}

function joined(name: string, parts: Part[], sharedMode: string | undefined): RawGpsTrack {
  const fixes = parts.flatMap((part) => part.fixes);
  const modes = [...new Set(parts.map((part) => part.altitudeMode ?? sharedMode ?? "clampToGround"))];
  const warnings = [];
  if (modes.length > 1) warnings.push(`Its parts measure height differently. All were read as the first: ${modes[0]}.`);
  if (modes[0].startsWith("clampTo")) {
    // KML says to ignore such heights, but loggers that name no mode write true ones.
    const hasHeights = fixes.some(({ altitudeM }) => altitudeM);
    if (hasHeights) warnings.push("The file lays the track on the ground. Its heights were kept, as above sea level.");
    else for (const fix of fixes) fix.altitudeM = Number.NaN;
  }
  return { name, fixes, altitudeBase: modes[0].startsWith("relativeTo") ? "ground" : "seaLevel", warnings };
}

/** A tuple at a time, since one element may hold the whole file. */
export function fixesOf(xml: XmlCursor, text: string): Fix[] {
  const fixes: Fix[] = [];
  let line = xml.textLine;
  for (const [token] of text.matchAll(/\n|[^\s,]*(?:[^\S\n]{0,9},[^\S\n]{0,9}[^\s,]*){1,9}|[^\s,]+/g)) {
    if (token === "\n") line++;
    else fixes.push(fixOf(xml, token.replace(/\s+/g, "").replace(/,$/, "").split(","), line));
  }
  return fixes;
}

/** An empty gx:coord is a time without a position. */
function fixOf(xml: XmlCursor, cells: string[], line: number): Fix {
  xml.countPoint();
  const numbers = cells.map((cell) => (cell === "" ? Number.NaN : Number(cell)));
  if (cells.join("") !== "" && (cells.length < 2 || cells.length > 3 || !numbers.every(Number.isFinite))) {
    throw xml.error(
      `${quote(cells.join(","))} is not a point. Give longitude, latitude and height, with decimal points.`,
      line,
    );
  }
  const [longitude, latitude = Number.NaN, altitudeM = Number.NaN] = numbers;
  return { latitude, longitude, altitudeM, timeS: Number.NaN, line };
}
