import type { Poses, ShowSummary } from "#client/index.ts";
import type { CameraTrack } from "#contract/api/camera-schemas.ts";
import type { Scene } from "#scene/scene.ts";
import { droneRadiusM } from "#session/settings/settings.ts";
import { motionOf } from "#session/staging/staging.ts";
import { type TrackDrones, type TrackPicture, TrackPlayer, type TrackSetting } from "../track/track-player.ts";
import { FilmedDrones } from "../tracked/filmed-drones.ts";
import { FilmedSubject } from "./filmed-subject.ts";

/** Plays a camera track over a show's poses, for a video. */
export class FilmedTrack implements TrackDrones {
  readonly #player: TrackPlayer;
  readonly #setting: TrackSetting;
  readonly #droneRadiusM: number;
  readonly #drones = new FilmedDrones();
  #timeS = 0;

  constructor(track: CameraTrack, setting: TrackSetting, radiusM: number) {
    this.#player = new TrackPlayer(track, this);
    this.#setting = setting;
    this.#droneRadiusM = radiusM;
  }

  /** Call it with increasing times. */
  shoot(poses: Poses, timeS: number): TrackPicture | undefined {
    this.#drones.poses = poses;
    this.#timeS = timeS;
    return this.#player.shoot(timeS, this.#setting);
  }

  flightOf(id: number): ReturnType<TrackDrones["flightOf"]> {
    return this.#drones.flightOf(id, this.#timeS * 1000);
  }

  watch(ids: readonly number[] | undefined): ReturnType<TrackDrones["watch"]> {
    const filmed = new FilmedSubject(ids, this.#droneRadiusM);
    return () => {
      const { poses } = this.#drones;
      return poses && filmed.watch(poses, this.#timeS) ? { subject: filmed.subject, isCut: false } : undefined;
    };
  }
}

/** Undefined while the show's place on stage is not known. */
export function filmedTrackFor(
  { session, scenery }: Scene,
  show: ShowSummary,
  track: CameraTrack,
  { aspect, rules }: Pick<TrackSetting, "aspect" | "rules">,
): FilmedTrack | undefined {
  const motion = motionOf(show, session.picture.anchor.peek());
  const site = { obstacles: scenery.obstacles, pointsOfInterest: scenery.points.peek() };
  const radiusM = droneRadiusM(session.settings.current.peek());
  return motion && new FilmedTrack(track, { motion, aspect, rules, cues: show.cues, ...site }, radiusM);
}
