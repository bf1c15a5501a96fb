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

/** The way back, in centimetres. */
export function stageFromScene(sceneM: Point): Point {
  return { x: -sceneM.z / METRES_PER_CM, y: sceneM.x / METRES_PER_CM, z: sceneM.y / METRES_PER_CM };
}
