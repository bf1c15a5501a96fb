import { computed, effect, untracked } from "@preact/signals";
import type { Scene } from "#scene/scene.ts";
import { stagedShowOf } from "#session/staging/staged-show.ts";
import { trackChoiceOf } from "./track-choice.ts";

/** A console looks through the demo's track until its user takes the camera, and has its overview back afterwards. */
export function followDemo(scene: Scene): void {
  const { session, rig, viewport } = scene;
  const { choice } = trackChoiceOf(scene);
  const isWatched = computed(
    () =>
      stagedShowOf(session).value === "demo" &&
      viewport.graphics.value !== "missing" &&
      ["live", "present"].includes(session.layout.workspace.value),
  );
  let isDeclined = matchMedia("(prefers-reduced-motion: reduce)").matches;
  rig.onSteered(() => (isDeclined = true));
  effect(() => {
    if (!isWatched.value || isDeclined || choice.peek() || rig.following.peek() !== "overview") return;
    choice.value = true;
    return () =>
      untracked(() => {
        if (!choice.value) return;
        choice.value = undefined;
        rig.adopt("overview");
      });
  });
}
