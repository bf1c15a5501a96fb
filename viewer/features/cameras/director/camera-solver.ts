import { MathUtils, Quaternion, Vector3 } from "three";
import { type Look, PLAIN_LOOK } from "#scene/viewport/look.ts";
import { Clearance } from "./clearance.ts";
import { Mixer } from "./mixer.ts";
import {
  createPose,
  fovDegOf,
  halfHeightOf,
  headingOf,
  mixLook,
  type Pose,
  poseFromFraming,
} from "./motion/framing.ts";
import type { ShotContext } from "./shots/shot.ts";

const TAKE_OVER_S = 1.6;
const WIDEST_FOV_DEG = 140;
/** A target further than this from the middle of the frame widens the lens. */
const TARGET_EDGE = 0.9;
const INSIDE_M = 0.6;

export interface Picture extends Pose {
  look: Look;
  /** From the camera to the subject. */
  rangeM: number;
  /** The camera is in the drone, whose body and light should not be drawn. */
  isInside: boolean;
}

/** Turns the blended framing into a camera pose that is clear of obstacles. */
export class CameraSolver {
  readonly mixer = new Mixer();
  readonly clearance = new Clearance();
  readonly picture: Picture = { ...createPose(), look: { ...PLAIN_LOOK }, rangeM: 0, isInside: false };
  readonly #seenM = new Vector3();
  readonly #cameraFromScene = new Quaternion();
  #former: { pose: Pose; ageS: number } | undefined;

  takeOverFrom(pose: Pose): void {
    const { positionM, quaternion, fovDeg } = pose;
    this.#former = { pose: { positionM: positionM.clone(), quaternion: quaternion.clone(), fovDeg }, ageS: 0 };
    this.mixer.framing.headingRad = headingOf(this.#seenM.set(1, 0, 0).applyQuaternion(quaternion)) - Math.PI / 2;
  }

  shoot(context: ShotContext): Picture {
    const { picture, mixer } = this;
    const { flight, situation } = context;
    poseFromFraming(mixer.framing, flight.positionM, situation.aspect, picture);
    Object.assign(picture.look, mixer.look);
    const arrived = this.#leaveFormer(context.elapsedS);
    this.clearance.apply(context, picture);
    if (mixer.target) this.#widenFor(mixer.target.positionM, situation.aspect, (arrived * mixer.blend) ** 8);
    if (situation.reducedMotion) picture.look.motionBlur = 0;
    picture.rangeM = picture.positionM.distanceTo(flight.positionM);
    picture.isInside = !flight.isGroup && picture.rangeM < INSIDE_M;
    return picture;
  }

  /** Returns the fraction of the blend that is done. */
  #leaveFormer(elapsedS: number): number {
    if (!this.#former) return 1;
    const { picture } = this;
    const { pose } = this.#former;
    this.#former.ageS += elapsedS;
    const left = 1 - MathUtils.smootherstep(this.#former.ageS, 0, TAKE_OVER_S);
    picture.positionM.lerp(pose.positionM, left);
    picture.quaternion.slerp(pose.quaternion, left);
    picture.fovDeg = MathUtils.lerp(picture.fovDeg, pose.fovDeg, left);
    mixLook(picture.look, PLAIN_LOOK, left);
    if (left === 0) this.#former = undefined;
    return 1 - left;
  }

  /** Widens the field of view when the ground or a wall has pushed the camera in. */
  #widenFor(targetM: Vector3, aspect: number, share: number): void {
    const { picture } = this;
    this.#cameraFromScene.copy(picture.quaternion).invert();
    const { x, y, z } = this.#seenM.subVectors(targetM, picture.positionM).applyQuaternion(this.#cameraFromScene);
    const needed = Math.max(Math.abs(x) / aspect, Math.abs(y)) / Math.max(-z, 1e-3) / TARGET_EDGE;
    if (needed <= halfHeightOf(picture.fovDeg)) return;
    picture.fovDeg = MathUtils.lerp(picture.fovDeg, Math.min(fovDegOf(needed), WIDEST_FOV_DEG), share);
  }
}
