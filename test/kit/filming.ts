import { PerspectiveCamera, Vector3 } from "three";
import { Director, type Mode } from "#features/cameras/director/director.ts";
import type { Pose } from "#features/cameras/director/motion/framing.ts";
import { createSituation, type Situation } from "#features/cameras/director/motion/situation.ts";

export type Path = (timeS: number) => Vector3;

export interface Filming {
  path: Path;
  forS: number;
  fps?: number;
  mode?: Mode;
  situation?: Partial<Situation>;
  /** Called before each frame's step. */
  before?: (timeS: number, director: Director, situation: Situation) => void;
}

/** Flies a subject along a path under a director, and returns every frame. */
export function film({ path, forS, fps = 30, mode = "automatic", situation: given, before }: Filming) {
  const director = new Director();
  director.mode = mode;
  const situation = { ...createSituation(), ...given };
  const { positionM, velocityMps, accelerationMps2 } = situation.subject;
  return Array.from({ length: Math.round(forS * fps) + 1 }, (_, frame) => {
    const timeS = frame / fps;
    const [earlierM, laterM] = [path(timeS - 0.01), path(timeS + 0.01)];
    positionM.copy(path(timeS));
    velocityMps.subVectors(laterM, earlierM).divideScalar(0.02);
    accelerationMps2.addVectors(laterM, earlierM).addScaledVector(positionM, -2).divideScalar(1e-4);
    Object.assign(situation, { cues: [], isCut: false });
    before?.(timeS, director, situation);
    const picture = director.step(1 / fps, situation);
    return {
      ...picture,
      positionM: picture.positionM.clone(),
      quaternion: picture.quaternion.clone(),
      look: { ...picture.look },
      timeS,
      subjectM: positionM.clone(),
      shot: director.shot,
      suggestion: director.suggestion,
    };
  });
}

/** The frames at which the shot changes. */
export function cutsOf(frames: ReturnType<typeof film>) {
  return frames.filter(({ shot }, index) => index > 0 && shot !== frames[index - 1].shot);
}

/** How far from the middle of the picture a point is: 1 at the edge, and Infinity behind the camera. */
export function offCentre({ positionM, quaternion, fovDeg }: Pose, pointM: Vector3, aspect = 16 / 9) {
  const camera = new PerspectiveCamera(fovDeg, aspect, 0.1, 1e6);
  camera.position.copy(positionM);
  camera.quaternion.copy(quaternion);
  camera.updateMatrixWorld();
  const { x, y, z } = pointM.clone().project(camera);
  return Math.abs(z) > 1 ? Infinity : Math.max(Math.abs(x), Math.abs(y));
}

export const northAt =
  (speedMps: number): Path =>
  (timeS) =>
    new Vector3(0, 40, -speedMps * timeS);

/** A figure of eight with climbs and steep turns, which passes straight over the origin every 21 s. */
export const eight: Path = (timeS) =>
  new Vector3(110 * Math.sin(0.15 * timeS), 30 + 22 * Math.sin(0.23 * timeS), 70 * Math.sin(0.3 * timeS));
