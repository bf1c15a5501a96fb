// DJI's WPML: KML whose waypoints have their heights in elements of their own.
import { CUT_SHORT, type Fix, type GpsLog, type RawGpsTrack } from "./fixes.ts";
import { fixesOf } from "./kml.ts";
import type { XmlCursor } from "./xml-cursor.ts";

export const DJI_NAMESPACE = /xmlns:\w+\s*=\s*["'][^"']*\/wpmz\//;
/** The others are `relativeToStartPoint`, `aboveGroundLevel` and `realTimeFollowSurface`. */
const ABSOLUTE_MODES = ["WGS84", "EGM96"];

interface Waypoint {
  fix?: Fix;
  index: number;
  heightM: number;
  usesGlobalHeight: boolean;
}

/** Reads `waylines.wpml`, which is what the aircraft flies, or `template.kml`. Each folder is one wayline. */
export function readDjiMission(xml: XmlCursor): GpsLog {
  const file: GpsLog = { tracks: [], places: [], warnings: [] };
  const blank = (): Waypoint => ({ index: 0, heightM: Number.NaN, usesGlobalHeight: false });
  let waypoints: Waypoint[] = [];
  let waypoint = blank();
  let mode = "";
  let globalHeightM = Number.NaN;
  const endWayline = (): void => {
    const fixes = waypoints
      .sort((a, b) => a.index - b.index)
      .flatMap(({ fix, heightM, usesGlobalHeight }) => {
        const heightsM = usesGlobalHeight ? [globalHeightM, heightM] : [heightM, globalHeightM];
        return fix ? [{ ...fix, altitudeM: heightsM.find(Number.isFinite) ?? fix.altitudeM }] : [];
      });
    const altitudeBase: RawGpsTrack["altitudeBase"] = ABSOLUTE_MODES.includes(mode) ? "seaLevel" : "ground";
    file.tracks.push({ name: "", fixes, altitudeBase, warnings: [] });
    for (const fix of fixes) file.places.push({ ...fix, name: "" });
    waypoints = [];
  };

  while (xml.next()) {
    const { name, parent } = xml;
    if (xml.isStart) {
      if (name === "description") xml.skipContent();
    } else if (name === "Folder") endWayline();
    else if (name === "heightMode" || name === "executeHeightMode") mode = xml.text;
    else if (name === "globalHeight") globalHeightM = xml.number(xml.text, "height");
    else if (name === "coordinates" && parent === "Point") [waypoint.fix] = fixesOf(xml, xml.text);
    else if (name === "Placemark") {
      waypoints.push(waypoint);
      waypoint = blank();
    } else if (parent !== "Placemark") continue;
    else if (name === "index") waypoint.index = Number(xml.text) || 0;
    else if (name === "height" || name === "executeHeight") waypoint.heightM = xml.number(xml.text, "height");
    else if (name === "useGlobalHeight") waypoint.usesGlobalHeight = xml.text === "1";
  }
  endWayline();
  if (xml.isCutShort) file.warnings.push(CUT_SHORT);
  return file;
}
