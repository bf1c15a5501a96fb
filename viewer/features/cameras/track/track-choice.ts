import { signal } from "@preact/signals";
import type { ShowSummary } from "#client/index.ts";
import { perScene } from "#scene/scene.ts";

/** Whether this screen looks through the show's track (true), or through the camera with this id. */
export const trackChoiceOf = perScene((scene) => {
  const state = {
    choice: signal<true | string | undefined>(),
    /** Aims the camera while the track has no picture. */
    standIn: (): void => scene.rig.adopt("overview"),
  };
  scene.rig.onSteered(() => (state.choice.value = undefined));
  return state;
});

export function hasCameras(show: ShowSummary): boolean {
  return show.staging.cameras !== undefined;
}
