import { droneRadiusM } from "#session/settings/settings.ts";
import { isDrag } from "./camera/gestures.ts";
import type { Scene } from "./scene.ts";
import { pickDrone } from "./swarm/picking.ts";

/** The drone that is drawn under the pointer, or within `reachPx` of it. */
export function droneUnder(
  { session, viewport, swarm }: Scene,
  pointer: MouseEvent,
  reachPx: number,
): number | undefined {
  const settings = session.settings.current.peek();
  // A colour scheme draws the dark drones too.
  const showUnlit = settings.showUnlit || settings.colorBy !== "led";
  const view = { camera: viewport.camera, ...viewport.size.peek(), radiusM: droneRadiusM(settings), showUnlit };
  return pickDrone(swarm, performance.now(), { ...view, ...viewport.pixelUnder(pointer), reachPx });
}

/** Reports clicks of one button, but not drags. It picks at pointerdown: by pointerup, a fast drone has moved away. */
export function onClicked<Picked>(
  { viewport: { canvas } }: Scene,
  button: number,
  pick: (press: PointerEvent) => Picked,
  onPicked: (picked: Picked) => void,
): void {
  let press: { event: PointerEvent; picked: Picked } | undefined;
  canvas.addEventListener("pointerdown", (event) => {
    press = event.isPrimary && event.button === button ? { event, picked: pick(event) } : undefined;
  });
  canvas.addEventListener("pointerup", (event) => {
    if (press && !isDrag(press.event, event)) onPicked(press.picked);
    press = undefined;
  });
}
