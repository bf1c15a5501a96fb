import { gpsLogMessages } from "#contract/messages/gps-logs.ts";
import type { CodedMessage } from "#core/errors/coded-message.ts";
import type { XmlReader, XmlVisitor } from "../files/xml-reader.ts";
import type { Fix, GpsLog, RawGpsTrack } from "./fixes.ts";
import { XmlValues } from "./xml-values.ts";

/** A line or a gx:Track. A placemark's parts of one kind are joined. */
interface Part {
  isTrack: boolean;
  fixes: Fix[];
  timesS: number[];
  altitudeMode?: string | undefined;
}

interface Placemark {
  name: string;
  timeS: number;
  parts: Part[];
  points: Fix[];
  altitudeMode?: string;
  pointMode?: string;
}

export function kmlVisitor(xml: XmlReader): XmlVisitor<GpsLog> {
  const values = new XmlValues(xml);
  const blankPlacemark = (): Placemark => ({ name: "", timeS: Number.NaN, parts: [], points: [] });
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

  return {
    start(name) {
      if (name === "LineString" || name === "Track") part = { isTrack: name === "Track", fixes: [], timesS: [] };
    },
    end(name) {
      const { parent } = xml;
      if (name === "coord") part?.fixes.push(values.fix(xml.text.split(/[\s,]+/), xml.line));
      else if (name === "when" && parent === "Track") part?.timesS.push(values.timeS());
      // A place may be stamped with only a day or a year.
      else if (name === "when" && xml.text.includes(":")) placemark.timeS = values.timeS();
      else if (name === "coordinates" && part) part.fixes = values.fixes();
      else if (name === "coordinates" && parent === "Point") placemark.points.push(...values.fixes().slice(0, 1));
      else if (name === "altitudeMode" && part && parent !== "Model") part.altitudeMode = xml.text;
      else if (name === "altitudeMode" && parent === "MultiTrack") placemark.altitudeMode = xml.text;
      else if (name === "altitudeMode" && parent === "Point") placemark.pointMode = xml.text;
      else if (name === "name" && parent === "Placemark") placemark.name = xml.text;
      else if (name === "Placemark") endPlacemark();
      else if (part && (name === "LineString" || name === "Track")) {
        const [times, points] = [part.timesS.length, part.fixes.length];
        if (times > 0 && times !== points) throw xml.error(gpsLogMessages.kmlTrackTimesMismatch({ times, points }));
        endPart();
      }
    },
    finish() {
      // The file was cut short inside a line, whose last point may have lost digits.
      if (part && xml.parent === "coordinates") part.fixes = values.fixes(xml.text.replace(/(^|\s)\S*$/, ""));
      endPart();
      endPlacemark();
      if (pins.length > 0) file.throughPlaces = [trackThroughPins(pins)];
      return { ...file, warnings: values.warnings() };
    },
  };
}

/** A pin on the ground, such as Home, takes the altitude mode of the first pin in the air. */
function trackThroughPins(pins: Part[]): RawGpsTrack {
  const isInAir = ({ altitudeMode }: Part) => altitudeMode && !altitudeMode.startsWith("clampTo");
  const flownMode = pins.find(isInAir)?.altitudeMode;
  for (const pin of pins) {
    if (!flownMode || isInAir(pin)) continue;
    if (flownMode.startsWith("relativeTo")) pin.fixes[0].altitudeM = 0;
    else pin.fixes[0].altitudeM ||= Number.NaN;
    pin.altitudeMode = flownMode;
  }
  return joined("", pins, undefined);
}

function joined(name: string, parts: Part[], sharedMode: string | undefined): RawGpsTrack {
  const fixes = parts.flatMap((part) => part.fixes);
  const modes = [...new Set(parts.map((part) => part.altitudeMode ?? sharedMode ?? "clampToGround"))];
  const warnings: CodedMessage[] = [];
  if (modes.length > 1) warnings.push(gpsLogMessages.kmlMixedAltitudeModes({ mode: modes[0] }));
  if (modes[0].startsWith("clampTo")) {
    // KML says to ignore such heights, but loggers that name no mode write true ones.
    const hasHeights = fixes.some(({ altitudeM }) => altitudeM);
    if (hasHeights) warnings.push(gpsLogMessages.kmlClampedHeightsKept());
    else for (const fix of fixes) fix.altitudeM = Number.NaN;
  }
  return { name, fixes, altitudeBase: modes[0].startsWith("relativeTo") ? "ground" : "seaLevel", warnings };
}
