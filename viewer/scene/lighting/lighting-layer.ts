// All of lighting that is in a page's first load.
import { effect } from "@preact/signals";
import { Object3D } from "three";
import type { Scene } from "../scene.ts";
import { solidLayers } from "../scenery/object-tree.ts";
import type { SceneLayer } from "../viewport/viewport.ts";
import type { ShownRig } from "./shown-rig.ts";

/** The lighting rig. Its code is fetched once there is one to draw. */
export function lightingLayer(scene: Scene): SceneLayer {
  const { link, settings } = scene.session;
  const object = new Object3D();
  let shown: ShownRig | undefined;
  const load = async (): Promise<void> => {
    const { ShownRig } = await import("./shown-rig.ts");
    shown ??= new ShownRig(scene, object);
  };
  solidLayers.add(object);
  effect(() => {
    const hasRig = link.venue.value?.rig || link.shows.value?.shows.some(({ staging }) => staging.rig);
    if (!shown && link.connected.value && hasRig && settings.current.value.showRig) void load();
  });
  return { object, isForAudience: true, update: () => shown?.update() ?? false };
}
