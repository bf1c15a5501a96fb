// The zones of a GeoJSON, KML, ED-318 or ED-269 file.

import { quote } from "#contract/api/validation-issues.ts";
import { fenceFileMessages } from "#contract/messages/fence-files.ts";
import type { CodedMessage } from "#core/errors/coded-message.ts";
import { isCalledZone, kindOf } from "./fence-kind.ts";
import { heightsOf, radiusOf } from "./fence-lengths.ts";
import { nameOf, propertiesOf } from "./fence-properties.ts";
import type { MapFeature, MapShape, Position } from "./map-features.ts";
import type { ZoneFile, ZoneHeights } from "./zone.ts";

const POINTS_LEFT_OUT = fenceFileMessages.fencePointsLeftOut();

export function mapZones(features: MapFeature[]): ZoneFile {
  const file: ZoneFile = { zones: [], unusedShapes: [], warnings: [], isOfAutopilot: false };
  for (const feature of features) {
    for (const shape of feature.shapes) addShape(file, feature, shape);
    if (feature.shapes.length > 0) continue;
    const properties = propertiesOf(feature.properties);
    const name = nameOf(properties);
    if (isCalledZone({ ...feature, name, properties })) file.unusedShapes.push({ source: quote(name), points: [] });
  }
  return file;
}

export function isSamePlace(a: Position, b: Position): boolean {
  return a[0] === b[0] && a[1] === b[1];
}

function addShape(
  { zones, unusedShapes, warnings }: ZoneFile,
  feature: MapFeature,
  { geometry, members }: MapShape,
): void {
  const properties = propertiesOf({ ...feature.properties, ...members });
  const warnOnce = (warning: CodedMessage): void => void (warnings.includes(warning) || warnings.push(warning));
  const name = nameOf(properties, warnOnce);
  const described = { ...feature, name, properties };
  const zone = { name, kind: kindOf(described), heights: () => heightsOf(name, properties) };
  const sourceOf = (type: string, ...more: string[]): string =>
    [type, name && quote(name), ...more].filter(Boolean).join(" ");

  function addPolygon(rings: Position[][]): void {
    const heights = (): ZoneHeights => {
      const stated = zone.heights();
      const raised = stated.ceilings.length === 0 && raisedPoint(rings[0], feature.altitudeMode);
      return raised ? { ...stated, unused: [...stated.unused, ["coordinates:", raised].join(" ")] } : stated;
    };
    if (rings.length > 0) zones.push({ ...zone, heights, shape: { rings } });
  }

  function addLine(points: Position[]): void {
    if (points.length > 3 && isSamePlace(points[0], points[points.length - 1])) addPolygon([points]);
    else unusedShapes.push({ source: sourceOf("LineString"), points });
  }

  function addPoint(centre: Position): void {
    const radius = radiusOf(properties);
    if (radius?.metres) zones.push({ ...zone, shape: { centre, radiusM: radius.metres } });
    else if (radius) unusedShapes.push({ source: sourceOf("Point", `(${radius.source})`), points: [centre] });
    else if (isCalledZone(described)) unusedShapes.push({ source: sourceOf("Point"), points: [centre], label: zone });
    else warnOnce(POINTS_LEFT_OUT);
  }

  if (geometry.type === "Polygon") addPolygon(geometry.coordinates);
  else if (geometry.type === "MultiPolygon") geometry.coordinates.forEach(addPolygon);
  else if (geometry.type === "LineString") addLine(geometry.coordinates);
  else if (geometry.type === "MultiLineString") geometry.coordinates.forEach(addLine);
  else if (geometry.type === "Point") addPoint(geometry.coordinates);
  else if (geometry.type === "MultiPoint") geometry.coordinates.forEach(addPoint);
  else if (geometry.type === "Other") unusedShapes.push({ source: sourceOf(geometry.given), points: [] });
}

/** A corner above the ground. Without an altitude mode, heights that vary are taken for the terrain's. */
function raisedPoint(ring: Position[], altitudeMode: string | undefined): Position | undefined {
  const isLifted = altitudeMode ? !altitudeMode.startsWith("clamp") : ring.every((point) => point[2] === ring[0][2]);
  return isLifted ? ring.find(([, , heightM]) => heightM) : undefined;
}
