import type { Vector3 } from "three";
import type { DirectorPart } from "#contract/api/view-schemas.ts";
import type { Scene } from "#scene/scene.ts";
import { sceneFromStage, stageFromScene } from "#session/swarm/scene-frame.ts";

/** A drone, a point of interest, or any place. */
export type Target = NonNullable<DirectorPart["target"]>;

export function targetAtPlace(sceneM: Vector3): Target {
  const { x, y, z } = stageFromScene(sceneM);
  return { positionCm: { x: Math.round(x), y: Math.round(y), z: Math.round(z) } };
}

/** A target that has gone leaves `sceneM` where it last was. */
export function locateTarget(scene: Scene, target: Target, nowMs: number, sceneM: Vector3): void {
  if ("id" in target) scene.swarm.locate(target.id, nowMs, sceneM);
  else if ("positionCm" in target)
    sceneFromStage(target.positionCm.x, target.positionCm.y, target.positionCm.z, sceneM);
  else {
    const points = scene.scenery.points.peek();
    sceneM.copy(points.find(({ name }) => name === target.point)?.positionM ?? sceneM);
  }
}
