import { type Camera, Vector3 } from "three";
import { MARK, type ShownSwarm } from "#session/swarm/shown-swarm.ts";

export interface Aim {
  camera: Camera;
  /** The canvas's size and the pointer's place on it, in CSS pixels. */
  width: number;
  height: number;
  x: number;
  y: number;
  /** How far from a drone's edge still counts. */
  reachPx: number;
  radiusM: number;
  showUnlit: boolean;
}

/** The id of the drone that is drawn nearest to the pointer at `nowMs`, if one is within reach. */
export function pickDrone(swarm: ShownSwarm, nowMs: number, aim: Aim): number | undefined {
  const { camera, width, height } = aim;
  const focalLengthPx = (height / 2) * camera.projectionMatrix.elements[5];
  const point = new Vector3();
  let nearestPx = Infinity;
  let nearestId: number | undefined;
  for (let slot = 0; slot < swarm.count; slot++) {
    const mark = swarm.marks[slot];
    if (mark === MARK.hidden || (mark === MARK.none && !aim.showUnlit && !swarm.isLit(slot))) continue;
    swarm.positionAt(slot, nowMs, point);
    const depthM = -point.applyMatrix4(camera.matrixWorldInverse).z;
    if (depthM <= 0) continue;
    point.applyMatrix4(camera.projectionMatrix);
    const offPx = Math.hypot(((1 + point.x) * width) / 2 - aim.x, ((1 - point.y) * height) / 2 - aim.y);
    if (offPx < nearestPx && offPx <= aim.reachPx + (aim.radiusM * focalLengthPx) / depthM) {
      nearestPx = offPx;
      nearestId = swarm.ids[slot];
    }
  }
  return nearestId;
}
