import { Box3 } from "three";
import type { Fence } from "#client/index.ts";
import type { Scene } from "#scene/scene.ts";
import { FLAT_GROUND } from "#scene/viewport/obstacles.ts";
import { surfaceUnder } from "#scene/viewport/pointing.ts";
import type { Viewport } from "#scene/viewport/viewport.ts";
import { inScene } from "#session/swarm/scene-frame.ts";
import type { Corner } from "./corners.ts";
import { FenceDraft, fenceDraftOf } from "./fence-draft.ts";

/** Starts editing a fence, and points the camera down at it. */
export function beginDraft(scene: Scene, owner: string, fence: Fence): void {
  fenceDraftOf(scene.session).value = new FenceDraft(owner, fence);
  const cornersM = fence.pointsCm.map(({ x, y }) => inScene({ x, y, z: 0 }));
  scene.rig.lookDown(new Box3().setFromPoints(cornersM));
}

/** The ground under the pointer. Undefined if it points at the sky. */
export function groundAt(view: Viewport, pointer: MouseEvent): Corner | undefined {
  const groundCm = surfaceUnder(pointer, view, FLAT_GROUND);
  return groundCm && { x: groundCm.x, y: groundCm.y };
}
