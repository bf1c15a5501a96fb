// All of the demo's staging that is in a page's first load.
import { effect } from "@preact/signals";
import { Object3D } from "three";
import { perScene } from "#scene/scene.ts";
import { solidLayers } from "#scene/scenery/object-tree.ts";
import type { SceneLayer } from "#scene/viewport/viewport.ts";
import { stagedShowOf } from "#session/staging/staged-show.ts";

/** Stands in for the demo's rig. Its code, which brings the demo's pyro and cameras too, loads while a demo flies. */
export const demoLayer = perScene((scene): SceneLayer => {
  const { session, viewport } = scene;
  const object = new Object3D();
  let shown: Promise<unknown> | undefined;
  let update = (): boolean => false;
  solidLayers.add(object);
  effect(() => {
    if (stagedShowOf(session).value !== "demo" || !session.link.connected.value) return;
    if (viewport.graphics.value === "missing") return;
    shown ??= import("./staged-demo.ts").then(
      ({ stageDemo }) => (update = stageDemo(scene, object)),
      () => (shown = undefined),
    );
  });
  return { object, isForAudience: true, update: () => update() };
});
