import { droneRadiusM } from "#session/settings/settings.ts";
import type { Scene } from "./scene.ts";
import { pickDrone } from "./swarm/picking.ts";
import { CLICK_SLACK_PX } from "./viewport/viewport.ts";

/** The drone that is drawn under the pointer, or within `reachPx` of it. */
export function droneUnder(
  { session, viewport, swarm }: Scene,
  { clientX: x, clientY: y }: MouseEvent,
  reachPx: number,
): number | undefined {
  const settings = session.settings.current.peek();
  // A colour scheme draws the dark drones too.
  const showUnlit = settings.showUnlit || settings.colorBy !== "led";
  const aim = {
    camera: viewport.camera,
    ...viewport.size.peek(),
    x,
    y,
    reachPx,
    radiusM: droneRadiusM(settings),
    showUnlit,
  };
  return pickDrone(swarm, performance.now(), aim);
}

/** Reports clicks of one button, but not drags. It picks at pointerdown: by pointerup, a fast drone has moved away. */
export function onClicked<Picked>(
  { viewport: { canvas } }: Scene,
  button: number,
  pick: (press: PointerEvent) => Picked,
  onPicked: (picked: Picked) => void,
): void {
  let press: { x: number; y: number; picked: Picked } | undefined;
  canvas.addEventListener("pointerdown", (event) => {
    press =
      event.isPrimary && event.button === button
        ? { x: event.clientX, y: event.clientY, picked: pick(event) }
        : undefined;
  });
  canvas.addEventListener("pointerup", ({ clientX, clientY }) => {
    if (press && Math.hypot(clientX - press.x, clientY - press.y) <= CLICK_SLACK_PX) onPicked(press.picked);
    press = undefined;
  });
}
