import { effect } from "@preact/signals";
import type { Scene } from "#scene/scene.ts";
import { stagedShowOf } from "#session/staging/staged-show.ts";
import { hasCameras, trackChoiceOf } from "./track-choice.ts";

/** Fetches the track's player once it is wanted, and there is a track to play. */
export function followTrack(scene: Scene): void {
  effect(() => {
    const show = trackChoiceOf(scene).choice.value && stagedShowOf(scene.session).value;
    // A browser remembers an import that failed, so none is tried while the gateway is away.
    if (!show || !scene.session.link.connected.value || (show !== "demo" && !hasCameras(show))) return;
    void import("./live-track.ts").then(({ liveTrackOf }) => liveTrackOf(scene));
  });
}
