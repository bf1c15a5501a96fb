import { Vector3 } from "three";

export interface Point {
  x: number;
  y: number;
  z: number;
}

const METRES_PER_CM = 0.01;

/**
 * The stage frame (north, east, up, in centimetres) is left-handed. The scene is three.js's: x east, y up, z south,
 * in metres, right-handed. This is the only place where one becomes the other.
 */
export function sceneFromStage(northCm: number, eastCm: number, upCm: number, sceneM: Point): Point {
  sceneM.x = eastCm * METRES_PER_CM;
  sceneM.y = upCm * METRES_PER_CM;
  sceneM.z = -northCm * METRES_PER_CM;
  return sceneM;
}

/** `sceneFromStage`, into a vector of its own. */
export function inScene({ x, y, z }: Point): Vector3 {
  const sceneM = new Vector3();
  sceneFromStage(x, y, z, sceneM);
  return sceneM;
}

/** The way back, in centimetres. */
export function stageFromScene(sceneM: Point): Point {
  return { x: -sceneM.z / METRES_PER_CM, y: sceneM.x / METRES_PER_CM, z: sceneM.y / METRES_PER_CM };
}
