import { Vector3 } from "three";
import { DIRECTOR_SHOTS } from "#contract/api/view-schemas.ts";
import type { Flight } from "./motion/flight.ts";
import { createFraming, createPose, poseFromFraming } from "./motion/framing.ts";
import type { Place } from "./motion/situation.ts";
import type { ShotContext } from "./shots/shot.ts";
import { SHOTS, type ShotName } from "./shots/shots.ts";

const AHEAD = { steps: 20, stepS: 0.2 };
const DOWN = new Vector3(0, -1, 0);

export function pathAheadM({ positionM, velocityMps, turnRadPerS }: Flight): Vector3[] {
  const strideM = velocityMps.clone().multiplyScalar(AHEAD.stepS);
  const pathM = [positionM.clone()];
  for (let step = 0; step < AHEAD.steps; step++) {
    strideM.applyAxisAngle(DOWN, turnRadPerS * AHEAD.stepS * (step === 0 ? 0.5 : 1));
    pathM.push(pathM[step].clone().add(strideM));
  }
  return pathM;
}

/** Where each shot would put the camera, were it chosen now. */
export function wantedPositionsM(context: ShotContext, headingRad: number, target?: Place): Record<ShotName, Vector3> {
  const now = { ...context, elapsedS: 0 };
  const entries = DIRECTOR_SHOTS.map((name) => {
    const framing = createFraming();
    SHOTS[name].enter(now, headingRad, target).frame(now, framing);
    return [name, poseFromFraming(framing, now.flight.positionM, now.situation.aspect, createPose()).positionM];
  });
  return Object.fromEntries(entries);
}
