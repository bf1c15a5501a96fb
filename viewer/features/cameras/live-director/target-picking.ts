import type { Scene } from "#scene/scene.ts";
import { pickDrone } from "#scene/swarm/picking.ts";
import { surfaceUnder } from "#scene/viewport/pointing.ts";
import { CLICK_SLACK_PX } from "#scene/viewport/viewport.ts";
import { droneRadiusM } from "#session/settings/settings.ts";
import type { Target } from "./target.ts";

const MIDDLE_BUTTON = 1;
const REACH_PX = 20;

/** A middle click locks on; a middle drag still zooms. The target is picked at pointerdown, before it can move away. */
export function onTargetClicked(scene: Scene, lock: (target: Target) => void): void {
  const { canvas } = scene.viewport;
  let press: { x: number; y: number; target: Target | undefined } | undefined;
  canvas.addEventListener("pointerdown", (event) => {
    const { button, clientX: x, clientY: y } = event;
    press = button === MIDDLE_BUTTON ? { x, y, target: targetAt(scene, event) } : undefined;
  });
  canvas.addEventListener("pointerup", ({ clientX, clientY }) => {
    if (press?.target && Math.hypot(clientX - press.x, clientY - press.y) <= CLICK_SLACK_PX) lock(press.target);
    press = undefined;
  });
}

/** A drone, else a point of interest, else the venue or the ground. The sky is no target. */
function targetAt(scene: Scene, pointer: MouseEvent): Target | undefined {
  const { clientX: x, clientY: y } = pointer;
  const { camera, size } = scene.viewport;
  const { width, height } = size.peek();
  const settings = scene.session.settings.current.peek();
  // A colour scheme draws the dark drones too.
  const showUnlit = settings.showUnlit || settings.colorBy !== "led";
  const aim = { camera, width, height, x, y, reachPx: REACH_PX, radiusM: droneRadiusM(settings), showUnlit };
  const id = pickDrone(scene.swarm, performance.now(), aim);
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
