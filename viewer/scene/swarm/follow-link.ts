import { effect } from "@preact/signals";
import type { Link } from "#session/link/link.ts";
import type { SettingsStore } from "#session/settings/store.ts";
import type { Trails } from "../trails/trails.ts";
import type { SceneLayer } from "../viewport/viewport.ts";

/** Sends the station's drawing settings to the stream's worker, and requests the latest data at every frame. */
export function followLink(trails: Trails, link: Link, settings: SettingsStore): SceneLayer {
  const { stage } = link;
  stage.on("frame", ({ cut }) => cut && trails.clear());
  effect(() => {
    const { smoothing, hideAfterS, showLost } = settings.current.value;
    stage.setDrawOptions({
      smoothing: smoothing ?? link.smoothing.value,
      hideAfterMs: (hideAfterS ?? link.heartbeatTimeoutS.value) * 1000,
      showLost,
      stoppedAtMs: link.stoppedAtMs.value,
    });
  });
  // Without WebGL there is no render loop, but the tables still need data.
  link.tick.subscribe(() => stage.askForFrames());
  return {
    update() {
      stage.askForFrames();
      return false;
    },
  };
}
