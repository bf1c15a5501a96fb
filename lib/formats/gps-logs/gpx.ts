import { CUT_SHORT, type Fix, type GpsLog, type RawGpsTrack } from "./fixes.ts";
import type { XmlCursor } from "./xml-cursor.ts";

const LATITUDE = /\slat\s*=\s*["']([^"']*)/;
const LONGITUDE = /\slon\s*=\s*["']([^"']*)/;

/** A track's segments are joined. What was flown comes before what was planned. */
export function readGpx(xml: XmlCursor): GpsLog {
  const lines: Record<"trk" | "rte", RawGpsTrack[]> = { trk: [], rte: [] };
  const places: GpsLog["places"] = [];
  let track: RawGpsTrack | undefined;
  while (xml.next()) {
    const { name } = xml;
    if (!xml.isStart) {
      if (track && name === "name" && (xml.parent === "trk" || xml.parent === "rte")) track.name = xml.text;
    } else if (name === "trk" || name === "rte") {
      track = { name: "", fixes: [], altitudeBase: "seaLevel", warnings: [] };
      lines[name].push(track);
    } else if (name === "trkpt" || name === "rtept" || name === "wpt") {
      const point = readPoint(xml);
      if (!point) break;
      if (name !== "wpt") track?.fixes.push(point);
      if (name === "wpt" || (name === "rtept" && point.name)) places.push(point);
    } else if (name === "desc") xml.skipContent();
  }
  return { tracks: [...lines.trk, ...lines.rte], places, warnings: xml.isCutShort ? [CUT_SHORT] : [] };
}

/** Unset if the file ends inside it. */
function readPoint(xml: XmlCursor): (Fix & { name: string }) | undefined {
  const element = xml.name;
  xml.countPoint();
  const point = {
    name: "",
    latitude: xml.number(xml.attribute(LATITUDE), "latitude"),
    longitude: xml.number(xml.attribute(LONGITUDE), "longitude"),
    altitudeM: Number.NaN,
    timeS: Number.NaN,
    line: xml.line,
  };
  while (xml.next()) {
    if (xml.isStart) {
      if (xml.name === "desc") xml.skipContent();
      if (xml.name === element) throw xml.error(`The <${element}> before this one is not closed. Add </${element}>.`);
    } else if (xml.name === element) return point;
    else if (xml.parent !== element) continue;
    else if (xml.name === "ele") point.altitudeM = xml.number(xml.text, "height");
    else if (xml.name === "time") point.timeS = xml.timeS();
    else if (xml.name === "name") point.name = xml.text;
  }
  return undefined;
}
