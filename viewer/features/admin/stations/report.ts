import { effect, signal } from "@preact/signals";
import type { Scene } from "#scene/scene.ts";
import { followingOf } from "./following.ts";

const MEASURE_EVERY_MS = 1000;

/** Keeps this station's entry in the list of stations up to date. */
export function reportStation(scene: Scene): void {
  const { link, layout } = scene.session;
  const { viewport } = scene;
  const fps = signal(0);
  const hidden = signal(document.hidden);
  document.addEventListener("visibilitychange", () => (hidden.value = document.hidden));

  // Count animation frames, not rendered ones: a static scene is not rendered again, but is not slow.
  let turns = 0;
  let sinceMs = performance.now();
  viewport.add({
    update() {
      if (viewport.graphics.peek() === "working") turns++;
      return false;
    },
  });
  setInterval(() => {
    fps.value = Math.round((1000 * turns) / (performance.now() - sinceMs));
    turns = 0;
    sinceMs = performance.now();
  }, MEASURE_EVERY_MS);

  effect(() => {
    link.stage.describe({
      name: link.identity.name.value,
      fps: fps.value,
      hidden: hidden.value,
      kiosk: layout.kiosk.value,
      follows: followingOf(scene).leaderId.value ?? null,
    });
  });
}
