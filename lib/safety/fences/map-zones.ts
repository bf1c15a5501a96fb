// The zones of a GeoJSON, KML, ED-318 or ED-269 file.
import { quote } from "../../api/describe-issue.ts";
import type { MapFeature, MapShape, Position } from "../../geo/map-features.ts";
import { isCalledZone, kindOf } from "./fence-kind.ts";
import { heightsOf, radiusOf } from "./fence-lengths.ts";
import { nameOf, propertiesOf } from "./fence-properties.ts";
import type { ZoneFile } from "./zone.ts";

export function mapZones(features: MapFeature[]): ZoneFile {
  const file: ZoneFile = { zones: [], strays: [], warnings: [], isOfAutopilot: false };
  for (const feature of features) {
    for (const shape of feature.shapes) addShape(file, feature, shape);
    if (feature.shapes.length > 0) continue;
    const properties = propertiesOf(feature.properties);
    const name = nameOf(properties);
    if (isCalledZone({ ...feature, name, properties })) file.strays.push({ source: quote(name), points: [] });
  }
  return file;
}

export function isSamePlace(a: Position, b: Position): boolean {
  return a[0] === b[0] && a[1] === b[1];
}

function addShape({ zones, strays, warnings }: ZoneFile, feature: MapFeature, { geometry, members }: MapShape): void {
  const properties = propertiesOf({ ...feature.properties, ...members });
  const name = nameOf(properties);
  const described = { ...feature, name, properties };
  const zone = { name, kind: kindOf(described), ...heightsOf(name, properties) };
  const sourceOf = (type: string, ...more: string[]): string =>
    [type, name && quote(name), ...more].filter(Boolean).join(" ");

  function addPolygon(rings: Position[][]): void {
    if (rings.length === 0) return;
    const heightsM = new Set(rings[0].map(([, , heightM = 0]) => heightM));
    const isUnused = zone.ceilings.length === 0 && [...heightsM].some(Boolean);
    if (isUnused)
      warnings.push("The heights of a polygon's points are not used. Give the fence a floor and a ceiling.");
    // Heights that vary, and that nothing lifts off the ground, are the ground's own.
    const isLifted = feature.altitudeMode ? !feature.altitudeMode.startsWith("clamp") : heightsM.size === 1;
    const source = ["coordinates:", rings[0].find(([, , heightM]) => heightM)?.join()].join(" ");
    zones.push({ ...zone, unused: isUnused && isLifted ? [...zone.unused, source] : zone.unused, shape: { rings } });
  }

  function addLine(points: Position[]): void {
    if (points.length > 3 && isSamePlace(points[0], points[points.length - 1])) addPolygon([points]);
    else strays.push({ source: sourceOf("LineString"), points });
  }

  function addPoint(centre: Position): void {
    const radius = radiusOf(properties);
    if (radius?.metres) zones.push({ ...zone, shape: { centre, radiusM: radius.metres } });
    else if (radius) strays.push({ source: sourceOf("Point", `(${radius.source})`), points: [centre] });
    else if (isCalledZone(described)) strays.push({ source: sourceOf("Point"), points: [centre], label: zone });
    else warnings.push("Points without a radius are left out.");
  }

  if (geometry.type === "Polygon") addPolygon(geometry.coordinates);
  else if (geometry.type === "MultiPolygon") geometry.coordinates.forEach(addPolygon);
  else if (geometry.type === "LineString") addLine(geometry.coordinates);
  else if (geometry.type === "MultiLineString") geometry.coordinates.forEach(addLine);
  else if (geometry.type === "Point") addPoint(geometry.coordinates);
  else if (geometry.type === "MultiPoint") geometry.coordinates.forEach(addPoint);
  else if (geometry.type === "Other") strays.push({ source: sourceOf(geometry.given), points: [] });
}
