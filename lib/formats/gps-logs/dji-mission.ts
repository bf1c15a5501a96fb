// DJI's WPML: KML whose waypoints have their heights in elements of their own.
import type { XmlReader, XmlVisitor } from "../files/xml-reader.ts";
import type { Fix, GpsLog, RawGpsTrack } from "./fixes.ts";
import { XmlValues } from "./xml-values.ts";

/** The others are `relativeToStartPoint`, `aboveGroundLevel` and `realTimeFollowSurface`. */
const ABSOLUTE_MODES = ["WGS84", "EGM96"];

interface Waypoint {
  fix?: Fix;
  index: number;
  heightM: number;
  usesGlobalHeight: boolean;
}

/** Whether a KML file declares DJI's namespace, and uses it for heights. */
export function isDjiMission(text: string): boolean {
  const hasNamespace = /xmlns:\w+\s*=\s*["'][^"']*\/wpmz\//.test(text.slice(0, 4096));
  return hasNamespace && /<\w+:(executeHeight|height|globalHeight)>/.test(text);
}

/** Reads `waylines.wpml`, which is what the aircraft flies, or `template.kml`. Each folder is one wayline. */
export function djiMissionVisitor(xml: XmlReader): XmlVisitor<GpsLog> {
  const values = new XmlValues(xml);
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

  return {
    end(name) {
      const { parent } = xml;
      if (name === "Folder") endWayline();
      else if (name === "heightMode" || name === "executeHeightMode") mode = xml.text;
      else if (name === "globalHeight") globalHeightM = values.heightM();
      else if (name === "coordinates" && parent === "Point") [waypoint.fix] = values.fixes();
      else if (name === "Placemark") {
        waypoints.push(waypoint);
        waypoint = blank();
      } else if (parent !== "Placemark") return;
      else if (name === "index") waypoint.index = Number(xml.text) || 0;
      else if (name === "height" || name === "executeHeight") waypoint.heightM = values.heightM();
      else if (name === "useGlobalHeight") waypoint.usesGlobalHeight = xml.text === "1";
    },
    finish() {
      endWayline();
      return { ...file, warnings: values.warnings() };
    },
  };
}
