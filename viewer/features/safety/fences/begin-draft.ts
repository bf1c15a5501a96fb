import { Box3 } from "three";
import type { Fence } from "#client/index.ts";
import type { Scene } from "#scene/scene.ts";
import type { Action } from "#session/layout/action.ts";
import { inScene } from "#session/swarm/scene-frame.ts";
import { unusedName } from "#ui/language/unused-name.ts";
import { LIVE, limitsStoreOf, ownerChoicesOf } from "../limits/limits-store.ts";
import { FenceDraft, fenceDraftOf } from "./fence-draft.ts";
import { strings } from "./strings.ts";

/** Starts editing a fence, or a new one, and points the camera down at it. */
export function beginDraft({ session, rig, plan }: Scene, owner: string, given?: Fence): void {
  const name = unusedName(limitsStoreOf(session).of(owner)?.fences ?? [], strings().numbered);
  const fence = given ?? { name, kind: "keepIn", pointsCm: [], floorM: null, ceilingM: null };
  fenceDraftOf(session).value = new FenceDraft(owner, fence);
  if (plan.isOn.peek()) plan.frame(fence.pointsCm);
  else rig.lookDown(new Box3().setFromPoints(fence.pointsCm.map(({ x, y }) => inScene({ x, y, z: 0 }))));
}

/** For the site. A fence that is half drawn is taken up again instead. */
export function drawFenceAction(scene: Scene): Action {
  const { session } = scene;
  const run = (): void => {
    session.layout.show("fences");
    if (fenceDraftOf(session).peek()) return;
    ownerChoicesOf(session).fences.value = LIVE;
    beginDraft(scene, LIVE);
  };
  return { label: strings().draw, detail: strings().site, needs: "patchLiveLimits", run };
}
