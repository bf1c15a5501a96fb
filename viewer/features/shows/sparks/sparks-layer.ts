import { effect, signal } from "@preact/signals";
import { Object3D } from "three";
import type { Sparks } from "#scene/pyro/sparks.ts";
import { perScene } from "#scene/scene.ts";
import type { SceneLayer } from "#scene/viewport/viewport.ts";
import { stagedShowOf } from "#session/staging/staged-show.ts";

export const pyroNoteOf = perScene(() => signal<"planned" | Sparks["trouble"]>());

/** Stands in for the staged show's pyro, whose code loads with the first show that has any. */
export const sparksLayer = perScene((scene): SceneLayer => {
  const { session } = scene;
  const object = new Object3D();
  let layer: SceneLayer | undefined;
  let hasMarks = true;
  let isAsked = false;
  effect(() => {
    const show = stagedShowOf(session).value;
    const isWanted = session.settings.current.value.showPyro && (show === "demo" || show?.staging.pyro);
    if (!isWanted || !session.link.connected.value || isAsked) return;
    isAsked = true;
    import("./staged-sparks.ts").then(
      ({ stagedSparks }) => {
        layer = stagedSparks(scene, object, pyroNoteOf(scene));
        layer.showMarks?.(hasMarks);
      },
      () => (isAsked = false),
    );
  });
  return {
    object,
    isForAudience: true,
    showMarks(areShown) {
      hasMarks = areShown;
      layer?.showMarks?.(areShown);
    },
    update: (nowMs) => layer?.update(nowMs) ?? false,
  };
});
