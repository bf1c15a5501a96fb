// The parts of a KML 2.2 document, as text. Altitudes are above mean sea level, which KML calls absolute.
import type { GeoLocation } from "#contract/api/geo-schemas.ts";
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

/** Without an altitude, it lies on the ground. */
export function kmlPoint({ altitudeM, ...degrees }: GeoLocation): string {
  const place = { ...degrees, altitudeM: altitudeM ?? 0 };
  return `<Point>${altitudeM === undefined ? "" : ABSOLUTE}<coordinates>${coordinatesOf(place, ",")}</coordinates></Point>`;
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

/** `ring` is closed, and has longitude first. With a height above the ground it has walls; without, it lies on the ground. */
export function kmlPolygon(ring: ReadonlyArray<readonly number[]>, heightM?: number): string {
  const mode =
    heightM === undefined
      ? "<tessellate>1</tessellate><altitudeMode>clampToGround</altitudeMode>"
      : "<extrude>1</extrude><altitudeMode>relativeToGround</altitudeMode>";
  const corners = ring.map(([longitude, latitude]) => {
    const wrapped = longitude - 360 * Math.round(longitude / 360);
    return `${wrapped.toFixed(8)},${latitude.toFixed(8)},${heightM ?? 0}`;
  });
  const boundary = `<LinearRing><coordinates>${corners.join("\n")}</coordinates></LinearRing>`;
  return `<Polygon>${mode}<outerBoundaryIs>${boundary}</outerBoundaryIs></Polygon>`;
}

/** For a polygon. `color` is written `#rrggbb`, and KML wants alpha, blue, green, red. */
export function kmlAreaStyle(color: string, isFilled: boolean): string {
  const bgr = color.slice(5, 7) + color.slice(3, 5) + color.slice(1, 3);
  const fill = `<PolyStyle><color>40${bgr}</color><fill>${Number(isFilled)}</fill></PolyStyle>`;
  return `<Style><LineStyle><color>ff${bgr}</color><width>2</width></LineStyle>${fill}</Style>`;
}

function coordinatesOf({ longitude, latitude, altitudeM }: GeoPoint, separator: string): string {
  return [longitude.toFixed(7), latitude.toFixed(7), altitudeM.toFixed(2)].join(separator);
}
