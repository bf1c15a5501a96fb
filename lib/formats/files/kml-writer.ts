// The parts of a KML 2.2 document, as text. Altitudes are above mean sea level, which KML calls absolute.
import type { GeoPoint } from "#core/geo/stage-projection.ts";

const ABSOLUTE = "<altitudeMode>absolute</altitudeMode>";
/** XML 1.0 cannot hold these, even as references. */
const NOT_XML = /[^\t\n\r\u0020-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu;

export const KML_END = "</Document></kml>\n";

export function kmlStart(name: string): string {
  const namespaces = 'xmlns="http://www.opengis.net/kml/2.2" xmlns:gx="http://www.google.com/kml/ext/2.2"';
  return `<?xml version="1.0" encoding="UTF-8"?>\n<kml ${namespaces}><Document>${kmlText("name", name)}\n`;
}

/** An element that holds a user's text. */
export function kmlText(tag: string, text: string): string {
  const escaped = text.replace(NOT_XML, "\ufffd").replace(/[&<>]/g, (sign) => `&#${sign.charCodeAt(0)};`);
  return `<${tag}>${escaped}</${tag}>`;
}

export function kmlPoint(place: GeoPoint): string {
  return `<Point>${ABSOLUTE}<coordinates>${coordinatesOf(place, ",")}</coordinates></Point>`;
}

/** A track that Google Earth's time slider plays. */
export function kmlTrack(points: ReadonlyArray<GeoPoint & { utcMs: number }>): string {
  const times = points.map(({ utcMs }) => `<when>${new Date(utcMs).toISOString()}</when>\n`);
  const places = points.map((point) => `<gx:coord>${coordinatesOf(point, " ")}</gx:coord>\n`);
  return `<gx:Track>${ABSOLUTE}\n${times.join("")}${places.join("")}</gx:Track>`;
}

/** A line needs two points, so one alone is a point. */
export function kmlLine(points: readonly GeoPoint[]): string {
  if (points.length === 1) return kmlPoint(points[0]);
  const coordinates = points.map((point) => coordinatesOf(point, ",")).join("\n");
  return `<LineString>${ABSOLUTE}<coordinates>${coordinates}</coordinates></LineString>`;
}

function coordinatesOf({ longitude, latitude, altitudeM }: GeoPoint, separator: string): string {
  return [longitude.toFixed(7), latitude.toFixed(7), altitudeM.toFixed(2)].join(separator);
}
