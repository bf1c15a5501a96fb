import { describeIssue, quote } from "../../api/describe-issue.ts";
import { FENCE_LIMITS, type FenceFile, type FenceFileOptions, fence } from "../../api/limit-schemas.ts";
import { type MapFeature, type Position, readMapFeatures } from "../../geo/map-features.ts";
import { type GeoPoint, StageProjection } from "../../geo/stage-projection.ts";
import { ImportError } from "../../import/import-error.ts";
import type { Fence } from "../limits.ts";
import { readFenceProperties } from "./fence-properties.ts";
import { Outline } from "./outline.ts";

/** A polygon that comes no nearer to the anchor than this is of another site. */
const NEAR_KM = 50;
const CM_PER_KM = 100_000;

/** Reads the polygons of a GeoJSON, KML or KMZ file into the stage frame. Throws an `ImportError`. */
export async function readFenceFile(
  bytes: Uint8Array,
  anchor: GeoPoint,
  { filename: entry = "The file", kind: usualKind }: FenceFileOptions = {},
): Promise<FenceFile> {
  const stage = new StageProjection(anchor);
  const fences: Fence[] = [];
  const warnings = new Set<string>();
  const faraway: Position[] = [];
  const refuse = (name: string, cause: string): ImportError =>
    new ImportError({ entry }, `In ${name ? quote(name) : `polygon ${fences.length + 1}`}, ${cause}`);

  function add(given: Fence): void {
    const { name, pointsCm } = given;
    if (pointsCm.length < 3 || pointsCm.length > FENCE_LIMITS.points) {
      throw refuse(name, `the outline has ${pointsCm.length} points. Give 3 to ${FENCE_LIMITS.points}.`);
    }
    const { error } = fence.safeParse(given);
    if (error?.issues[0].path[0] === "pointsCm") throw refuse(name, "a point is over 100 km from the anchor. Trim it.");
    if (error) throw refuse(name, describeIssue(error.issues[0], given));
    if (fences.push(given) > FENCE_LIMITS.fences) {
      throw new ImportError({ entry }, `It has over ${FENCE_LIMITS.fences} fences. Keep those near the show.`);
    }
  }

  for (const feature of await readMapFeatures(bytes, entry)) {
    for (const [outer, ...holes] of polygonsOf(feature, warnings)) {
      const pointsCm = outlineOf(outer, stage);
      if (pointsCm.length > 0 && new Outline(pointsCm).signedDistanceCm(0, 0) > NEAR_KM * CM_PER_KM) {
        faraway.push(outer[0]);
        continue;
      }
      const { kind = usualKind, ...stated } = readFenceProperties(feature.properties, refuse);
      add({ ...stated, kind: kind ?? "keepIn", pointsCm });
      if (!kind) warnings.add("Polygons that do not give their kind are taken as keep-in fences.");
      if (stated.ceilingM === null && outer.some(([, , heightM]) => heightM)) {
        warnings.add("The heights of a polygon's points are not used. Give the fence a floor and a ceiling.");
      }
      for (const hole of holes) {
        if (kind === "keepOut")
          warnings.add("Holes in keep-out polygons are filled: drones must stay out of them too.");
        else add({ ...stated, kind: "keepOut", pointsCm: outlineOf(hole, stage) });
      }
    }
  }
  if (fences.length === 0) throw new ImportError({ entry }, whyNothing(faraway[0], stage));
  if (faraway.length > 0) warnings.add(`Polygons over ${NEAR_KM} km from the anchor are left out (${faraway.length}).`);
  return { fences, warnings: [...warnings] };
}

/** Each is its outer ring and then its holes. */
function polygonsOf({ shapes }: MapFeature, warnings: Set<string>): Position[][][] {
  return shapes.flatMap((shape) => {
    if (shape.type === "MultiPolygon") return shape.coordinates.filter((rings) => rings.length > 0);
    if (shape.type === "Polygon") return shape.coordinates.length > 0 ? [shape.coordinates] : [];
    const lines =
      shape.type === "LineString" ? [shape.coordinates] : shape.type === "MultiLineString" ? shape.coordinates : [[]];
    const closed = lines.filter((line) => line.length > 3 && isSamePlace(line[0], line[line.length - 1]));
    if (closed.length < lines.length) warnings.add("Points, and lines that do not end where they start, are left out.");
    return closed.map((line) => [line]);
  });
}

function outlineOf(ring: Position[], stage: StageProjection): Fence["pointsCm"] {
  // Adding 0 turns −0 into 0.
  const wholeCm = (metres: number): number => Math.round(metres * 100) + 0;
  return ring
    .filter((point, index) => !isSamePlace(point, ring[(index + 1) % ring.length]))
    .map(([longitude, latitude]) => ({ x: wholeCm(stage.northM(latitude)), y: wholeCm(stage.eastM(longitude)) }));
}

function isSamePlace(a: Position, b: Position): boolean {
  return a[0] === b[0] && a[1] === b[1];
}

function whyNothing(faraway: Position | undefined, stage: StageProjection): string {
  if (!faraway) return "It has no polygon. Draw the fence as a polygon, or as a line that ends where it starts.";
  const [longitude, latitude] = faraway;
  const point = `${longitude}, ${latitude}`;
  if (Math.abs(longitude) <= 90 && stage.distanceM(longitude, latitude) <= NEAR_KM * 1000) {
    return `Its points, such as ${point}, have the latitude first. Put the longitude first.`;
  }
  if (Math.abs(longitude) > 360 || Math.abs(latitude) > 90) {
    return `${point} is not a longitude and a latitude. Export it in WGS 84 degrees (EPSG:4326), longitude first.`;
  }
  const distanceKm = Math.round(stage.distanceM(latitude, longitude) / 1000);
  const anchor = `latitude ${stage.anchor.latitude}, longitude ${stage.anchor.longitude}`;
  return `It lies ${distanceKm} km from the anchor (${anchor}). Move the anchor to the site, or give this site's file.`;
}
