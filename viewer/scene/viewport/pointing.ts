import { Plane, Raycaster, Vector2, Vector3 } from "three";
import { type Point, stageFromScene } from "#session/swarm/scene-frame.ts";
import type { Obstacles } from "./obstacles.ts";
import type { Viewport } from "./viewport.ts";

const LEVEL = new Plane(new Vector3(0, 1, 0), 0);
/** Near the horizon a pixel is kilometres of ground. */
const FARTHEST_M = 20_000;
/** A pointer cannot be placed more finely, and round numbers are easier to read. */
const SNAP_CM = 10;

/** The obstacle or the level ground under the pointer, in the stage's frame. Undefined if it points at the sky. */
export function surfaceUnder(pointer: MouseEvent, viewport: Viewport, obstacles: Obstacles): Point | undefined {
  const { camera, size } = viewport;
  const { width, height } = size.peek();
  const { x, y } = viewport.pixelUnder(pointer);
  // Between frames, the camera's matrices may be out of date.
  camera.updateMatrixWorld();
  const caster = new Raycaster();
  caster.setFromCamera(new Vector2((2 * x) / width - 1, 1 - (2 * y) / height), camera);
  // In the plan view, the camera is further from the ground than the ray reaches.
  const ray = caster.ray.recast(camera.near);
  const share = obstacles.firstHit(ray.origin, ray.at(FARTHEST_M, new Vector3()));
  const distanceM = share === undefined ? (ray.distanceToPlane(LEVEL) ?? Infinity) : share * FARTHEST_M;
  return distanceM > FARTHEST_M ? undefined : stageFromScene(ray.at(distanceM, new Vector3()), SNAP_CM);
}
