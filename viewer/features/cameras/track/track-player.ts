import { MathUtils, Quaternion, Vector3 } from "three";
import type { CameraTrack, Cut, ShowCamera } from "#contract/api/camera-schemas.ts";
import { parseIdRanges } from "#core/drones/id-ranges.ts";
import { aimOf, settingAt } from "#model/cameras/camera-keys.ts";
import { mixAt } from "#model/cameras/cuts.ts";
import type { Motion } from "#model/shows/placement.ts";
import { PLAIN_LOOK } from "#scene/viewport/look.ts";
import { inScene, sceneFromStage } from "#session/swarm/scene-frame.ts";
import type { Picture } from "../director/camera-solver.ts";
import { mixLook } from "../director/motion/framing.ts";
import { createSituation, type Situation } from "../director/motion/situation.ts";
import { type FlightEstimate, sceneFromAttitude } from "../tracked/flight-estimate.ts";
import { LOWEST_LENS_M } from "../tracked/mount.ts";
import { DirectedTake, type Direction } from "./directed-take.ts";

/** How far ahead a camera in a drone is taken to look. */
const ONBOARD_RANGE_M = 20;

/** The drones that a track films, by their ids in the show, at the time of the frame that is being shot. */
export interface TrackDrones {
  flightOf(id: number): Pick<FlightEstimate, "positionM" | "rotation" | "hasAttitude"> | undefined;
  /** Gives what to call at each frame for that subject. Without ids, it is the whole show. */
  watch(ids: readonly number[] | undefined): () => Pick<Situation, "subject" | "isCut"> | undefined;
}

export interface TrackSetting extends Direction, Pick<Situation, "aspect" | "obstacles" | "pointsOfInterest"> {
  motion: Motion;
}

export interface TrackPicture extends Picture {
  /** 1 is black. */
  fade: number;
}

/** Undefined while its drones are not there. */
type Take = (timeS: number, setting: TrackSetting) => Picture | undefined;

/** Gives a camera track's picture at any show time. It reads no clock, so screens and videos share it. */
export class TrackPlayer {
  readonly #track: CameraTrack;
  readonly #drones: TrackDrones;
  /** Of the cuts that are in the picture. */
  readonly #takes = new Map<Cut, Take>();

  constructor(track: CameraTrack, drones: TrackDrones) {
    this.#track = track;
    this.#drones = drones;
  }

  /** Undefined if there is no cut, or the camera's drones are not there. */
  shoot(timeS: number, setting: TrackSetting): TrackPicture | undefined {
    const mix = mixAt(this.#track.cuts, timeS);
    if (!mix) return undefined;
    const { cut, blend, fade } = mix;
    for (const held of this.#takes.keys()) if (held !== cut && held !== blend?.from) this.#takes.delete(held);
    const to = this.#takeOf(cut)(timeS, setting);
    if (!to) return undefined;
    const from = blend && blend.from !== cut ? this.#takeOf(blend.from)(timeS, setting) : undefined;
    const picture = blend && from ? blended(from, to, blend.share) : to;
    const { x, y, z } = picture.positionM;
    const positionM = new Vector3(x, Math.max(y, setting.obstacles.groundAtM(x, z) + LOWEST_LENS_M), z);
    return { ...picture, positionM, fade };
  }

  #takeOf(cut: Cut): Take {
    const take = this.#takes.get(cut) ?? this.#open(cut);
    this.#takes.set(cut, take);
    return take;
  }

  #open({ cameraId, timeS: startS }: Cut): Take {
    const camera = this.#track.cameras.find(({ id }) => id === cameraId);
    if (!camera) return () => undefined;
    if (camera.kind === "keyed") return (timeS, { motion }) => keyedPicture(camera, timeS, motion);
    if (camera.kind === "drone") return (_, { motion }) => onboardPicture(camera, this.#drones, motion);
    const take = new DirectedTake(camera.shot, startS);
    const watch = this.#drones.watch(camera.subject ? [...parseIdRanges(camera.subject)] : undefined);
    const situation = createSituation();
    return (timeS, setting) => {
      const { aspect, obstacles, pointsOfInterest } = setting;
      const seen = watch();
      return seen && take.shoot(timeS, { ...situation, ...seen, aspect, obstacles, pointsOfInterest }, setting);
    };
  }
}

/** The track itself, or one that stays on one of its cameras. Undefined if that leaves nothing to show. */
export function chosenTrack(track: CameraTrack | undefined, choice: true | string): CameraTrack | undefined {
  if (choice === true) return track?.cuts.length ? track : undefined;
  if (!track?.cameras.some(({ id }) => id === choice)) return undefined;
  return { ...track, cuts: [{ timeS: 0, cameraId: choice, transition: "cut", durationS: 0 }] };
}

/** A show's placement, in the scene's frame. */
export function placementInScene({ turnDeg, shiftCm }: Motion): { turn: Quaternion; shiftM: Vector3 } {
  return { turn: rotationOf({ yaw: turnDeg }), shiftM: sceneFromStage(...shiftCm, new Vector3()) };
}

function keyedPicture({ keys }: ShowCamera & { kind: "keyed" }, timeS: number, motion: Motion): Picture {
  const setting = settingAt(keys, timeS);
  const { turn, shiftM } = placementInScene(motion);
  const positionM = inScene(setting.positionCm);
  return {
    rangeM: positionM.distanceTo(inScene(setting.targetCm)),
    positionM: positionM.applyQuaternion(turn).add(shiftM),
    quaternion: turn.multiply(rotationOf({ ...aimOf(setting), roll: setting.rollDeg })),
    ...{ fovDeg: setting.fovDeg, look: PLAIN_LOOK, isInside: false },
  };
}

/** A drone with no attitude faces its show's north: a heading taken from its path would not survive a seek. */
function onboardPicture(
  camera: ShowCamera & { kind: "drone" },
  drones: TrackDrones,
  motion: Motion,
): Picture | undefined {
  const flight = drones.flightOf(camera.droneId);
  if (!flight) return undefined;
  const body = flight.hasAttitude ? flight.rotation.clone() : placementInScene(motion).turn;
  return {
    positionM: new Vector3(camera.rightM, camera.upM, -camera.forwardM).applyQuaternion(body).add(flight.positionM),
    quaternion: body.multiply(rotationOf({ pitch: camera.tiltDeg, yaw: camera.panDeg })),
    ...{ fovDeg: camera.fovDeg, look: PLAIN_LOOK, rangeM: ONBOARD_RANGE_M, isInside: false },
  };
}

/** It swings round what the two look at, which a straight line between them would lose from the picture. */
function blended(from: Picture, to: Picture, share: number): Picture {
  const aheadM = (quaternion: Quaternion, rangeM: number) => new Vector3(0, 0, -rangeM).applyQuaternion(quaternion);
  const [fromM, toM] = [from, to].map(({ quaternion, rangeM, positionM }) => aheadM(quaternion, rangeM).add(positionM));
  const quaternion = from.quaternion.clone().slerp(to.quaternion, share);
  const rangeM = MathUtils.lerp(from.rangeM, to.rangeM, share);
  const look = { ...from.look };
  mixLook(look, to.look, share);
  const positionM = fromM.lerp(toM, share).sub(aheadM(quaternion, rangeM));
  return {
    positionM,
    quaternion,
    rangeM,
    look,
    fovDeg: MathUtils.lerp(from.fovDeg, to.fovDeg, share),
    isInside: false,
  };
}

function rotationOf({ roll = 0, pitch = 0, yaw = 0 }): Quaternion {
  return sceneFromAttitude({ roll, pitch, yaw }, new Quaternion());
}
