import { MathUtils, Matrix4, Vector3 } from "three";
import type { Terrain } from "#contract/api/venue-schemas.ts";
import { inScene } from "#session/swarm/scene-frame.ts";

export type GroundRect = Pick<Terrain, "centreCm" | "widthM" | "bearingDeg">;

/**
 * Maps a unit square onto a rectangle on the ground: x from 0 at the left to 1 at the right, and z from top to bottom.
 */
export function sceneFromGroundRect(
  { centreCm, widthM, bearingDeg }: GroundRect,
  columns: number,
  rows: number,
): Matrix4 {
  return new Matrix4()
    .makeRotationY(-MathUtils.degToRad(bearingDeg))
    .scale(new Vector3(widthM, 1, (widthM * rows) / columns))
    .setPosition(inScene({ ...centreCm, z: 0 }))
    .multiply(new Matrix4().makeTranslation(-0.5, 0, -0.5));
}
