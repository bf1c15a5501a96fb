import type { Vector3 } from "three";
import type { Station } from "../station.ts";

const RANGE_M = 25;

/** Brings a place in the scene to the middle of the picture, and near, without turning the camera. */
export function goTo({ director, view: { camera } }: Station, sceneM: Vector3): void {
  const { x, y, z } = camera.worldToLocal(sceneM.clone());
  const distanceM = camera.position.distanceTo(director.targetM);
  director.pan(x / distanceM, y / distanceM);
  director.approach((-z - RANGE_M) / distanceM);
}
