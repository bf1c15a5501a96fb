import { Quaternion, Vector3 } from "three";
import { type Framing, halfHeightOf, orient } from "../motion/framing.ts";
import type { ShotContext } from "./shot.ts";

/** How much of the frame a subject may fill. */
export const FILL = 0.8;

const cameraFromScene = new Quaternion();
const cornerM = new Vector3();

/** The depth at which the subject's bounding sphere fits the frame. */
export function depthForBall({ flight, situation }: ShotContext, fovDeg: number): number {
  return flight.radiusM / Math.sin(Math.atan(halfHeightOf(fovDeg) * Math.min(1, situation.aspect)));
}

/** The depth at which the subject's box fits the frame, seen the way that `framing` faces. */
export function depthForBox({ flight, situation }: ShotContext, framing: Framing): number {
  const halfHeight = halfHeightOf(framing.fovDeg) * FILL;
  orient(framing, cameraFromScene).invert();
  let depthM = 0;
  for (let corner = 0; corner < 8; corner++) {
    const { x, y, z } = cornerOf(flight.extentM, corner).applyQuaternion(cameraFromScene);
    depthM = Math.max(depthM, z + Math.max(Math.abs(x) / situation.aspect, Math.abs(y)) / halfHeight);
  }
  return depthM;
}

/** The inverse: the frame's half height that fits the box, at the depth of `framing`. */
export function halfHeightForBox({ flight, situation }: ShotContext, framing: Framing): number {
  orient(framing, cameraFromScene).invert();
  let halfHeight = 0;
  for (let corner = 0; corner < 8; corner++) {
    const { x, y, z } = cornerOf(flight.extentM, corner).applyQuaternion(cameraFromScene);
    const reachM = Math.max(Math.abs(x) / situation.aspect, Math.abs(y));
    halfHeight = Math.max(halfHeight, reachM / Math.max(framing.depthM - z, 1));
  }
  return halfHeight / FILL;
}

/** A smooth maximum: never less than either value, and without a kink that would jolt the camera. */
export function softMax(floor: number, value: number): number {
  return (floor + value + Math.hypot(floor - value, floor / 2)) / 2;
}

function cornerOf({ x, y, z }: Vector3, corner: number): Vector3 {
  return cornerM.set(corner & 1 ? x : -x, corner & 2 ? y : -y, corner & 4 ? z : -z);
}
