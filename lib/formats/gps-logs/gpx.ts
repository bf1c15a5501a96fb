import { gpsLogMessages } from "#contract/messages/gps-logs.ts";
import type { XmlReader, XmlVisitor } from "../files/xml-reader.ts";
import type { GpsLog, RawGpsTrack } from "./fixes.ts";
import { XmlValues } from "./xml-values.ts";

/** A track's segments are joined. Flown tracks (`trk`) are listed before planned ones (`rte`). */
export function gpxVisitor(xml: XmlReader): XmlVisitor<GpsLog> {
  const values = new XmlValues(xml);
  const lines: Record<"trk" | "rte", RawGpsTrack[]> = { trk: [], rte: [] };
  const places: GpsLog["places"] = [];
  let track: RawGpsTrack | undefined;
  let point: GpsLog["places"][number] | undefined;
  let pointElement = "";
  return {
    start(name, attributes) {
      if (point) {
        if (name === pointElement) throw xml.error(gpsLogMessages.gpxPointUnclosed({ element: name }));
      } else if (name === "trkpt" || name === "rtept" || name === "wpt") {
        values.countPoint();
        pointElement = name;
        const latitude = values.number(attributes.lat?.trim() ?? "", gpsLogMessages.gpsBadLatitude);
        const longitude = values.number(attributes.lon?.trim() ?? "", gpsLogMessages.gpsBadLongitude);
        point = { name: "", latitude, longitude, altitudeM: Number.NaN, timeS: Number.NaN, line: xml.line };
      } else if (name === "trk" || name === "rte") {
        track = { name: "", fixes: [], altitudeBase: "seaLevel", warnings: [] };
        lines[name].push(track);
      }
    },
    end(name) {
      const { parent } = xml;
      if (!point) {
        if (track && name === "name" && (parent === "trk" || parent === "rte")) track.name = xml.text;
      } else if (name === pointElement) {
        if (name !== "wpt") track?.fixes.push(point);
        if (name === "wpt" || (name === "rtept" && point.name)) places.push(point);
        point = undefined;
      } else if (parent === pointElement) {
        if (name === "ele") point.altitudeM = values.heightM();
        else if (name === "time") point.timeS = values.timeS();
        else if (name === "name") point.name = xml.text;
      }
    },
    finish: () => ({ tracks: [...lines.trk, ...lines.rte], places, warnings: values.warnings() }),
  };
}
