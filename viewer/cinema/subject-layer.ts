import { effect } from "@preact/signals";
import { Object3D } from "three";
import type { StageLayer } from "../stage/stage-view.ts";
import type { Station } from "../station.ts";
import { livePointsOf } from "../swarm/swarm-layer.ts";
import { liveDrones } from "../tracked/live-drones.ts";
import { NEW_PIN, type Pin } from "../tracked/pin.ts";
import { TrackedScene } from "../tracked/tracked-scene.ts";
import { trackingOf } from "../tracked/tracking.ts";
import { cinemaOf } from "./cinema.ts";

/** Draws a filmed drone as an aircraft, unless its pin does: a bare light shows neither heading nor bank. */
export function subjectLayer(station: Station): StageLayer {
  const { mode, live } = cinemaOf(station);
  const object = new Object3D();
  let scene: TrackedScene | undefined;
  let pins: Pin[] = [];
  livePointsOf(station).aircraft.push(() => (object.visible ? pins : []));
  effect(() => {
    const droneId = mode.value === "off" ? undefined : live.droneId.value;
    object.visible = droneId !== undefined && !trackingOf(station).pins.find(droneId);
    station.view.invalidate();
    if (droneId === undefined || !object.visible) return;
    scene ??= new TrackedScene(liveDrones(station));
    object.add(scene.object);
    pins = [{ ...NEW_PIN, droneId, hasLabel: false, positionSpeed: 0 }];
    scene.fit(pins, station.settings.current.value.droneScale, station.view.size.value);
  });
  return { object, update: (nowMs) => object.visible && !!scene?.update(nowMs, station.view.camera.position) };
}
