import { meaningOf } from "../files/csv-headings.ts";
import { isPair, logColumns } from "./csv-columns.ts";

export const GPS_LOG_HEAD_BYTES = 16_384;
const SHOW_PART = /show\.json|\.(csv|path|skyc|txt|vviz)/i;

/**
 * Whether a file that begins so is a GPS track rather than a show. The page asks this too, so the caller decodes `head`:
 * the tables that detect an encoding weigh over a megabyte.
 */
export function looksLikeGpsLog(head: Uint8Array, decodedHead: string): boolean {
  const bytes = String.fromCharCode(...head.subarray(0, GPS_LOG_HEAD_BYTES));
  // A ZIP names each file in front of its bytes.
  if (bytes.startsWith("PK\x03\x04")) return /\.(kml|wpml|gpx|geojson)/i.test(bytes) && !SHOW_PART.test(bytes);
  // An onboard log lists its fields, latitude and longitude among them, much as a table's heading does.
  if (/^(ULog|\xa3\x95\x80)/.test(bytes) || /^FMT, ?\d+,/m.test(decodedHead)) return false;
  const text = decodedHead.trimStart();
  if (text.startsWith("<")) return /<(\w+:)?(gpx|kml)[\s>]/.test(text);
  if (/^(\{\s*"|\[\s*\{)/.test(text)) {
    const isShow = /"(tracks|performances|drones)"\s*:/.test(text);
    return !isShow && /"type"\s*:\s*"(Feature(Collection)?|(Multi)?LineString)"/.test(text);
  }
  const hasPairs = /\d\.\d{4,20}°?[NS]?[ ,;]+-?\d+\.\d/.test(text);
  return text.split(/\r\n?|\n/, 100).some((line) => isLogHeader(line, hasPairs));
}

function isLogHeader(line: string, hasPairs: boolean): boolean {
  const headings = line.split(/[,;\t|]/).map((cell) => cell.replaceAll('"', "").trim());
  const columns = logColumns(headings);
  const roles = new Set(columns.map(({ role }) => role));
  const hasPlace =
    (roles.has("latitude") && roles.has("longitude")) || (hasPairs && roles.size > 1 && columns.some(isPair));
  // A show's table may give each drone's coordinates beside its place on the stage.
  return hasPlace && !headings.some((heading) => isStageAxis(heading));
}

function isStageAxis(heading: string): boolean {
  const role = meaningOf(heading)?.role;
  return role === "x" || role === "north";
}
