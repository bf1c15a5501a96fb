import { MathUtils, type PerspectiveCamera, Vector3 } from "three";
import type { CameraKey } from "#contract/api/camera-schemas.ts";
import { CAMERA_LIMITS } from "#contract/limits/camera-limits.ts";
import { rollDegOf } from "#model/cameras/camera-keys.ts";
import type { Motion } from "#model/shows/placement.ts";
import { type Point, stageFromScene } from "#session/swarm/scene-frame.ts";
import { placementInScene } from "./track-player.ts";

/** Places are rounded to a centimetre, which would turn a camera whose target is nearer. */
const LEAST_RANGE_M = 10;

/** A view of the stage, as a key in the show's frame. */
export function keyOfView(camera: PerspectiveCamera, rangeM: number, motion: Motion, timeS: number): CameraKey {
  const { turn, shiftM } = placementInScene(motion);
  const rotation = turn.invert().clone().multiply(camera.quaternion);
  const positionM = camera.position.clone().sub(shiftM).applyQuaternion(turn);
  const aheadM = new Vector3(0, 0, -Math.max(rangeM, LEAST_RANGE_M)).applyQuaternion(rotation);
  const aimed = { positionCm: placeCm(positionM), targetCm: placeCm(aheadM.add(positionM)) };
  const up = placeCm(new Vector3(0, 1000, 0).applyQuaternion(rotation));
  const fovDeg = MathUtils.clamp(Number(camera.fov.toFixed(2)), CAMERA_LIMITS.fovDeg.min, CAMERA_LIMITS.fovDeg.max);
  return { timeS, ...aimed, fovDeg, rollDeg: rollDegOf(aimed, up) };
}

/** Without −0, which JSON drops, and which would turn a camera that looks straight down by half a turn. */
function placeCm(sceneM: Vector3): Point {
  const { x, y, z } = stageFromScene(sceneM);
  return { x: x + 0, y: y + 0, z: z + 0 };
}
