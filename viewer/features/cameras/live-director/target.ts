import type { Vector3 } from "three";
import type { DirectorPart } from "#contract/api/view-schemas.ts";
import { droneUnder } from "#scene/pointer.ts";
import type { Scene } from "#scene/scene.ts";
import { surfaceUnder } from "#scene/viewport/pointing.ts";
import { inScene } from "#session/swarm/scene-frame.ts";
import { formatMetres } from "#ui/language/quantities.ts";
import { strings } from "./strings.ts";

const REACH_PX = 20;

/** A drone, a point of interest, or any place. */
export type Target = NonNullable<DirectorPart["target"]>;

/** Returns false, and leaves `sceneM` as it was, if the target does not exist. Until that is known, it counts as there. */
export function locateTarget({ swarm, scenery }: Scene, target: Target, nowMs: number, sceneM: Vector3): boolean {
  if ("id" in target) return swarm.locate(target.id, nowMs, sceneM) || swarm.shownCount === 0;
  if ("positionCm" in target) {
    inScene(target.positionCm, sceneM);
    return true;
  }
  const point = scenery.points.peek().find(({ name }) => name === target.point);
  if (point) sceneM.copy(point.positionM);
  return !!point || !scenery.stored.peek();
}

/** What a person can choose to lock onto: the selected drone, unless it is the subject, and the points of interest. */
export function targetsOnOffer({ session, scenery }: Scene, subjectIds: readonly number[] | undefined): Target[] {
  const id = session.selection.id.value;
  const isSubject = subjectIds?.length === 1 && subjectIds[0] === id;
  return [
    ...(id === undefined || isSubject ? [] : [{ id }]),
    ...scenery.points.value.map(({ name }) => ({ point: name })),
  ];
}

export function nameOfTarget(target: Target | undefined): string {
  if (!target) return strings().nearestTarget;
  if ("id" in target) return strings().drone(target.id);
  if ("point" in target) return target.point;
  return strings().place(formatMetres(target.positionCm.x, 0), formatMetres(target.positionCm.y, 0));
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
