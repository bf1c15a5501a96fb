import { effect } from "@preact/signals";
import { Object3D } from "three";
import type { Scene } from "#scene/scene.ts";
import type { SceneLayer } from "#scene/viewport/viewport.ts";
import { onceStaged } from "#session/staging/staged-show.ts";
import { liveDrones } from "./flights.ts";
import { PinRenderer } from "./pin-renderer.ts";

/** The trails, sparks and lights of the show's pins, for a picture without marks. One with marks has `Tracking`'s. */
export function audiencePinsLayer(scene: Scene): SceneLayer {
  const { session, viewport } = scene;
  const object = new Object3D();
  const loaded = onceStaged(session, "pins", async () => {
    const { showPinsOf } = await import("../of-show/show-pins.ts");
    return { pins: showPinsOf(session).onStage, renderer: new PinRenderer(liveDrones(scene), false) };
  });
  effect(() => {
    if (!loaded.value) return;
    const { pins, renderer } = loaded.value;
    object.add(renderer.object);
    renderer.fit(pins.value, session.settings.current.value.droneScale, viewport.size.value);
  });
  return {
    object,
    isForAudience: true,
    showMarks: (areShown) => (object.visible = !areShown),
    update: (nowMs) => !!loaded.peek()?.renderer.update(nowMs, viewport.camera.position) && object.visible,
  };
}
