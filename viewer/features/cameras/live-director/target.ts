import type { Vector3 } from "three";
import type { DirectorPart } from "#contract/api/view-schemas.ts";
import { droneUnder } from "#scene/pointer.ts";
import type { Scene } from "#scene/scene.ts";
import { surfaceUnder } from "#scene/viewport/pointing.ts";
import { inScene } from "#session/swarm/scene-frame.ts";

const REACH_PX = 20;

/** A drone, a point of interest, or any place. */
export type Target = NonNullable<DirectorPart["target"]>;

/** A target that has gone leaves `sceneM` where it last was. */
export function locateTarget(scene: Scene, target: Target, nowMs: number, sceneM: Vector3): void {
  if ("id" in target) scene.swarm.locate(target.id, nowMs, sceneM);
  else if ("positionCm" in target) inScene(target.positionCm, sceneM);
  else {
    const points = scene.scenery.points.peek();
    sceneM.copy(points.find(({ name }) => name === target.point)?.positionM ?? sceneM);
  }
}

/** A drone, else a point of interest, else the venue or the ground. The sky is no target. */
export function targetAt(scene: Scene, pointer: MouseEvent): Target | undefined {
  const { x, y } = scene.viewport.pixelUnder(pointer);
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
