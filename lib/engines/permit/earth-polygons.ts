// Polygons of the stage as they lie on Earth.
import { permitMessages } from "#contract/messages/permit.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import type { StageProjection } from "#core/geo/stage-projection.ts";
import { CM_PER_M, RADIANS_PER_DEGREE } from "#core/geo/units.ts";
import { type Corner, type Polygon, polygonAround } from "#model/fences/polygons.ts";

/** About a millimetre. */
const DEGREE_DECIMALS = 8;
/** For the rounding of degrees, and a reader that keeps whole centimetres. */
const SLACK_CM = 1;

export function degreesOf({ x, y }: Corner, stage: StageProjection): { latitude: number; longitude: number } {
  return { latitude: rounded(stage.latitude(x / CM_PER_M)), longitude: rounded(stage.longitude(y / CM_PER_M)) };
}

/** Closed, anticlockwise and longitude first, as GeoJSON and KML have it. It runs on past 180° rather than jump. */
export function ringOf(polygon: Polygon, stage: StageProjection): number[][] {
  const corners = polygon.map((corner) => degreesOf(corner, stage));
  const ring = [...corners, corners[0]].map(({ latitude, longitude }) => [
    rounded(longitude - 360 * Math.round((longitude - corners[0].longitude) / 360)),
    latitude,
  ]);
  const turning = polygon.reduce((sum, { x, y }, index) => {
    const next = polygon[(index + 1) % polygon.length];
    return sum + y * next.x - x * next.y;
  }, 0);
  return turning < 0 ? ring.reverse() : ring;
}

/** Nowhere nearer than `marginM` on the ground, where a stage metre to the east shrinks poleward of the anchor. */
export function grownOnEarth(polygon: Polygon, marginM: number, stage: StageProjection, mostCorners?: number): Polygon {
  const reach = polygon.flatMap(({ x }) => [x / CM_PER_M - marginM, x / CM_PER_M + marginM]);
  const polewardDeg = Math.max(...reach.map((northM) => Math.abs(stage.latitude(northM))));
  if (polewardDeg >= 90) throw new RequestFailure(409, permitMessages.permitOffEarth());
  const stretch = Math.cos(stage.anchor.latitude * RADIANS_PER_DEGREE) / Math.cos(polewardDeg * RADIANS_PER_DEGREE);
  return polygonAround(polygon, marginM * CM_PER_M * Math.max(stretch, 1) + SLACK_CM, mostCorners);
}

function rounded(degrees: number): number {
  return Number(degrees.toFixed(DEGREE_DECIMALS)) + 0;
}
