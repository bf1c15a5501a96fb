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
export function sceneFromStage<Out extends Point>(northCm: number, eastCm: number, upCm: number, sceneM: Out): Out {
  sceneM.x = eastCm * METRES_PER_CM;
  sceneM.y = upCm * METRES_PER_CM;
  sceneM.z = -northCm * METRES_PER_CM;
  return sceneM;
}

/** `sceneFromStage` for a point. */
export function inScene({ x, y, z }: Point, sceneM = new Vector3()): Vector3 {
  return sceneFromStage(x, y, z, sceneM);
}

/** The way back, rounded to a number of centimetres. */
export function stageFromScene({ x, y, z }: Point, stepCm = 1): Point {
  const rounded = (lengthM: number): number => Math.round(lengthM / METRES_PER_CM / stepCm) * stepCm;
  return { x: rounded(-z), y: rounded(x), z: rounded(y) };
}
