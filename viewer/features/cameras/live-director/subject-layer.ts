import { effect } from "@preact/signals";
import { Object3D } from "three";
import type { Scene } from "#scene/scene.ts";
import type { SceneLayer } from "#scene/viewport/viewport.ts";
import { liveDrones } from "../tracked/live-drones.ts";
import { NEW_PIN, type Pin } from "../tracked/pin.ts";
import { PinRenderer } from "../tracked/pin-renderer.ts";
import { trackingOf } from "../tracked/tracking.ts";
import { liveDirectorOf } from "./live-director.ts";

/** Draws a filmed drone as an aircraft, unless its pin does: a bare light shows neither heading nor bank. */
export function subjectLayer(scene: Scene): SceneLayer {
  const { mode, live } = liveDirectorOf(scene);
  const object = new Object3D();
  let pinRenderer: PinRenderer | undefined;
  let pins: Pin[] = [];
  scene.leds.aircraft.push(() => (object.visible ? pins : []));
  effect(() => {
    const droneId = mode.value === "off" ? undefined : live.droneId.value;
    object.visible = droneId !== undefined && !trackingOf(scene).pins.find(droneId);
    scene.viewport.invalidate();
    if (droneId === undefined || !object.visible) return;
    pinRenderer ??= new PinRenderer(liveDrones(scene));
    object.add(pinRenderer.object);
    pins = [{ ...NEW_PIN, droneId, hasLabel: false, positionSpeed: 0 }];
    pinRenderer.fit(pins, scene.session.settings.current.value.droneScale, scene.viewport.size.value);
  });
  return { object, update: (nowMs) => object.visible && !!pinRenderer?.update(nowMs, scene.viewport.camera.position) };
}
