import { droneUnder } from "#scene/pointer.ts";
import type { Scene } from "#scene/scene.ts";
import { surfaceUnder } from "#scene/viewport/pointing.ts";
import type { Target } from "./target.ts";

const REACH_PX = 20;

/** A drone, else a point of interest, else the venue or the ground. The sky is no target. */
export function targetAt(scene: Scene, pointer: MouseEvent): Target | undefined {
  const { clientX: x, clientY: y } = pointer;
  const { camera, size } = scene.viewport;
  const { width, height } = size.peek();
  const id = droneUnder(scene, pointer, REACH_PX);
  if (id !== undefined) return { id };

  const { points, obstacles } = scene.scenery;
  const point = points.peek().find(({ positionM }) => {
    const seen = positionM.clone().project(camera);
    return seen.z < 1 && Math.hypot(((1 + seen.x) * width) / 2 - x, ((1 - seen.y) * height) / 2 - y) <= REACH_PX;
  });
  if (point) return { point: point.name };

  const positionCm = surfaceUnder(pointer, scene.viewport, obstacles);
  return positionCm && { positionCm };
}
