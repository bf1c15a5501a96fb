import { effect } from "@preact/signals";
import { Object3D } from "three";
import { NEW_PIN, type Pin } from "#contract/limits/pins.ts";
import { screenMarks } from "#scene/marks/screen-marks.ts";
import type { Scene } from "#scene/scene.ts";
import type { SceneLayer } from "#scene/viewport/viewport.ts";
import { liveDrones } from "../tracked/flights.ts";
import { PinRenderer } from "../tracked/pin-renderer.ts";
import { trackingOf } from "../tracked/tracking.ts";
import { liveDirectorOf } from "./live-director.ts";

const MARK_PX = 40;

const FRAGMENT = /* glsl */ `
  void main() {
    vec2 offsetPx = abs(gl_PointCoord - 0.5) * ${MARK_PX}.0;
    float distancePx = length(offsetPx);
    float ring = 1.3 - abs(distancePx - 12.0);
    float ticks = (1.3 - min(offsetPx.x, offsetPx.y)) * step(7.0, distancePx);
    gl_FragColor = vec4(0.36, 0.82, 1.0, 0.9 * clamp(max(ring, ticks), 0.0, 1.0));
  }
`;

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

/** A reticle on the locked target: at night, a waypoint or a place on the ground is otherwise invisible. */
export function targetLayer(scene: Scene): SceneLayer {
  const liveDirector = liveDirectorOf(scene);
  const marks = screenMarks(scene.viewport, { sizePx: MARK_PX, fragmentShader: FRAGMENT, isOnTop: true });
  const update = (): boolean => {
    const { director, trouble } = liveDirector;
    if (director?.shot === "targetLock" && director.target && !trouble.peek()) marks.add(director.target.positionM);
    return marks.finish();
  };
  return { object: marks.object, update };
}
