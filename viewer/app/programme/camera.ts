import { computed, effect, untracked } from "@preact/signals";
import { Vector3 } from "three";
import { DEFAULT_RULES } from "#contract/api/default-director-rules.ts";
import { DEFAULT_PROGRAMME } from "#contract/limits/programme.ts";
import { showDirector } from "#features/cameras/live-director/director-part.ts";
import { liveDirectorOf } from "#features/cameras/live-director/live-director.ts";
import { locateTarget } from "#features/cameras/live-director/target.ts";
import { followTrack } from "#features/cameras/track/follow-track.ts";
import { trackChoiceOf } from "#features/cameras/track/track-choice.ts";
import { aimFromPart } from "#scene/camera/camera-part.ts";
import type { Scene } from "#scene/scene.ts";

/** Gives the scene the camera that the operators have chosen. */
export function followCamera(scene: Scene): void {
  const { programme, tick } = scene.session.link;
  const liveDirector = liveDirectorOf(scene);
  const track = trackChoiceOf(scene);
  track.standIn = () => {
    const { camera = DEFAULT_PROGRAMME.view.camera, director } = programme.peek()?.view ?? {};
    if (!director) return scene.rig.adopt(aimFromPart(camera));
    // Or a view without rules would take those of this browser's console, or of the view before.
    liveDirector.rules.table.value = DEFAULT_RULES;
    showDirector(liveDirector, director);
  };
  // The settings are sent again at each connection, which must not restart a shot.
  const json = computed(() => JSON.stringify(programme.value?.view));
  effect(() => {
    void json.value;
    untracked(() => {
      track.standIn();
      track.choice.value = programme.peek()?.view.track;
    });
  });
  followTrack(scene);
  // Nobody at a screen can lock again, so a target that was gone is taken up when it returns.
  tick.subscribe(() => {
    const director = programme.peek()?.view.director;
    if (!director?.target || !liveDirector.director || !liveDirector.hasLostTarget.peek()) return;
    if (locateTarget(scene, director.target, performance.now(), new Vector3())) showDirector(liveDirector, director);
  });
}
