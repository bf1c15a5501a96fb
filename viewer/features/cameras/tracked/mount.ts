import { type PerspectiveCamera, Quaternion } from "three";
import { sceneFromAttitude } from "./flight-estimate.ts";
import type { Tracker } from "./tracker.ts";

export const LOWEST_LENS_M = 0.15;
const swivel = new Quaternion();

/** Puts a camera on a pin's mount. It turns with the aircraft, and stays above the ground. */
export function mountCamera(
  camera: PerspectiveCamera,
  { pin, positionM, rotation }: Tracker,
  groundAtM: (xM: number, zM: number) => number,
): void {
  const eyeM = camera.position.set(pin.rightM, pin.upM, -pin.forwardM).applyQuaternion(rotation).add(positionM);
  eyeM.y = Math.max(eyeM.y, groundAtM(eyeM.x, eyeM.z) + LOWEST_LENS_M);
  sceneFromAttitude({ roll: 0, pitch: pin.tiltDeg, yaw: pin.panDeg }, swivel);
  camera.quaternion.multiplyQuaternions(rotation, swivel);
  camera.fov = pin.fieldOfViewDeg;
  camera.updateProjectionMatrix();
}
