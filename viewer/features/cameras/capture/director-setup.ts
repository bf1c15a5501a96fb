import { Vector3 } from "three";
import type { ShowSummary } from "#client/index.ts";
import type { Scene } from "#scene/scene.ts";
import { droneRadiusM } from "#session/settings/settings.ts";
import { type LiveDirector, liveDirectorOf } from "../live-director/live-director.ts";
import { locateTarget } from "../live-director/target.ts";
import { sampleWaypoints, type Waypoint } from "../live-director/waypoints.ts";
import type { DirectorSetup } from "./directed-camera.ts";

/** A snapshot of the live director's setup. Undefined if it is off. */
export async function directorSetupFor(
  scene: Scene,
  show: ShowSummary,
  aspect: number,
  signal: AbortSignal,
): Promise<DirectorSetup | undefined> {
  const liveDirector = liveDirectorOf(scene);
  const { director } = liveDirector;
  if (!director) return undefined;
  const venue = scene.scenery;
  const waypoints: Waypoint[] = [];
  const setup: DirectorSetup = {
    rules: director.rules,
    // In a video, nobody can accept a suggestion.
    shot: director.mode === "automatic" ? undefined : director.shot,
    target: targetOf(scene, liveDirector),
    subjectIds: liveDirector.subject.ids.peek(),
    droneRadiusM: droneRadiusM(scene.session.settings.current.peek()),
    cues: show.cues,
    waypoints,
    setting: {
      aspect,
      obstacles: venue.obstacles,
      pointsOfInterest: venue.points.peek(),
      reducedMotion: liveDirector.prefersReducedMotion.peek(),
      seatM: liveDirector.seatM,
    },
  };
  if (show.droneCount === 1) await sampleWaypoints(scene.session.link, show.id, show.cues, waypoints, signal);
  return setup;
}

/** Only a target that the user chose. The director's own choice depends on the live playhead. */
function targetOf(scene: Scene, liveDirector: LiveDirector): DirectorSetup["target"] {
  const target = liveDirector.isLockedByHand ? liveDirector.target.peek() : undefined;
  if (!target || "id" in target) return target?.id;
  const positionM = new Vector3();
  locateTarget(scene, target, 0, positionM);
  return { name: "", positionM };
}
