import type { Safety } from "#client/index.ts";
import { type Point, sceneFromStage } from "#session/swarm/scene-frame.ts";
import type { ShownSwarm } from "#session/swarm/shown-swarm.ts";

/** The scene position of the hidden offender at this index. */
export function hiddenPositionAt({ hiddenOffenderPositionsCm: cm }: Safety, index: number, sceneM: Point): Point {
  return sceneFromStage(cm[index * 3], cm[index * 3 + 1], cm[index * 3 + 2], sceneM);
}

/**
 * Where a drone of a violation is drawn; false if it is not. A hidden aircraft shares its id with the drone that a
 * backend drives, so the violation says which is meant.
 */
export function locateOffender(
  safety: Safety,
  swarm: ShownSwarm,
  id: number,
  isHidden: boolean,
  nowMs: number,
  sceneM: Point,
): boolean {
  const index = isHidden ? safety.hiddenOffenderIds.indexOf(id) : -1;
  if (index < 0) return swarm.locate(id, nowMs, sceneM);
  hiddenPositionAt(safety, index, sceneM);
  return true;
}
