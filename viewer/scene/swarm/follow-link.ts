import { effect } from "@preact/signals";
import type { Link } from "#session/link/link.ts";
import type { SettingsStore } from "#session/settings/store.ts";
import type { Trails } from "../trails/trails.ts";
import type { SceneLayer } from "../viewport/viewport.ts";

/** Tells the stream's worker how this station draws the swarm, and asks it for news at every picture. */
export function followLink(trails: Trails, link: Link, settings: SettingsStore): SceneLayer {
  const { stage } = link;
  stage.on("frame", ({ cut }) => cut && trails.clear());
  effect(() => {
    const { smoothing, hideAfterS, showLost } = settings.current.value;
    stage.steer({
      smoothing: smoothing ?? link.smoothing.value,
      hideAfterMs: (hideAfterS ?? link.heartbeatTimeoutS.value) * 1000,
      showLost,
      stoppedAtMs: link.stoppedAtMs.value,
    });
  });
  // A page without graphics draws no pictures, and still has its tables.
  link.tick.subscribe(() => stage.askForFrames());
  return {
    update() {
      stage.askForFrames();
      return false;
    },
  };
}
