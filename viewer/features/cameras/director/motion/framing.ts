import { Euler, MathUtils, Quaternion, Vector3 } from "three";
import { type Look, PLAIN_LOOK } from "#scene/viewport/look.ts";
import type { Attitude } from "./situation.ts";

/** A three.js camera's position and orientation. */
export interface Pose {
  positionM: Vector3;
  quaternion: Quaternion;
  /** Vertical. */
  fovDeg: number;
}

/**
 * A camera described relative to its subject: which way it faces, and where in the frame the subject is. Its position
 * is derived from that, so it cannot lag behind the subject, and any blend of two framings keeps the subject in view.
 * The heading is a field of its own, so looking straight down has no gimbal lock.
 */
export interface Framing extends Attitude {
  /** How far the subject is in front of the camera. */
  depthM: number;
  /** The subject's place in the frame, from −1 to 1, rightwards and upwards. */
  across: number;
  up: number;
  fovDeg: number;
}

export function createPose(): Pose {
  return { positionM: new Vector3(), quaternion: new Quaternion(), fovDeg: 45 };
}

export function createFraming(): Framing {
  return { headingRad: 0, pitchRad: 0, rollRad: 0, depthM: 0, across: 0, up: 0, fovDeg: 45 };
}

/** Half the frame's height, a metre from the camera. */
export function halfHeightOf(fovDeg: number): number {
  return Math.tan(MathUtils.degToRad(fovDeg) / 2);
}

export function fovDegOf(halfHeight: number): number {
  return MathUtils.radToDeg(2 * Math.atan(halfHeight));
}

/** Clockwise from north. */
export function headingOf({ x, z }: Vector3): number {
  return Math.atan2(x, -z);
}

export function elevationOf({ x, y, z }: Vector3): number {
  return Math.atan2(y, Math.hypot(x, z));
}

const euler = new Euler();

export function orient({ headingRad, pitchRad, rollRad }: Attitude, quaternion: Quaternion): Quaternion {
  return quaternion.setFromEuler(euler.set(pitchRad, -headingRad, -rollRad, "YXZ"));
}

export function poseFromFraming(framing: Framing, subjectM: Vector3, aspect: number, pose: Pose): Pose {
  const halfHeight = halfHeightOf(framing.fovDeg);
  pose.fovDeg = framing.fovDeg;
  pose.positionM
    .set(-framing.across * halfHeight * aspect, -framing.up * halfHeight, 1)
    .multiplyScalar(framing.depthM)
    .applyQuaternion(orient(framing, pose.quaternion))
    .add(subjectM);
  return pose;
}

/** Moves `framing` a share of the way to `goal`. The caller chooses which way round the heading turns. */
export function mixFraming(framing: Framing, goal: Framing, turnRad: number, share: number): void {
  framing.headingRad += turnRad * share;
  // Interpolate logarithmically, so that the subject's apparent size changes evenly.
  framing.depthM = Math.expm1(MathUtils.lerp(Math.log1p(framing.depthM), Math.log1p(goal.depthM), share));
  for (const key of MIXED_EVENLY) framing[key] = MathUtils.lerp(framing[key], goal[key], share);
}

export function mixLook(look: Look, goal: Readonly<Look>, share: number): void {
  for (const key of LOOK_KEYS) look[key] = MathUtils.lerp(look[key], goal[key], share);
}

const MIXED_EVENLY = ["pitchRad", "rollRad", "across", "up", "fovDeg"] as const;
const LOOK_KEYS = Object.keys(PLAIN_LOOK) as (keyof Look)[];
