import { MathUtils, Vector3 } from "three";
import { elevationOf, fovDegOf, halfHeightOf, headingOf } from "../framing.ts";
import { Spring } from "../spring.ts";
import { FILL, halfHeightForBox } from "./fit.ts";
import type { Moment, Shot } from "./shot.ts";

const EYE_HEIGHT_M = 1.7;
const FOV_DEG = { narrowest: 14, usual: 42, widest: 110 };
const NEAREST_M = 25;
/** Without a seat, people stand back this many times the show's height, to spare their necks. */
const BACK_PER_HEIGHT = 1.6;

/** From a seat on the ground: the camera stays, pans and zooms. */
export const audience: Shot = {
  blendS: 2.8,
  look: { vignette: 0.25, saturation: 1.05, fog: 0.08, motionBlur: 0 },
  enter() {
    const sightM = new Vector3();
    const standingM = new Vector3();
    const zoom = new Spring(0.6);
    return {
      frame(moment, framing) {
        sightM.subVectors(moment.flight.positionM, moment.scene.seatM ?? standSouth(moment, standingM));
        framing.headingRad = headingOf(sightM);
        framing.pitchRad = elevationOf(sightM);
        framing.depthM = sightM.length();
        const fovDeg = MathUtils.clamp(fovDegOf(halfHeightForBox(moment, framing)), FOV_DEG.narrowest, FOV_DEG.widest);
        framing.fovDeg = zoom.follow(fovDeg, moment.elapsedS);
      },
    };
  },
};

function standSouth({ flight: { positionM, extentM }, scene }: Moment, eyeM: Vector3): Vector3 {
  const fitM = Math.max(extentM.x / scene.aspect, extentM.y) / (halfHeightOf(FOV_DEG.usual) * FILL);
  const heightM = positionM.y - scene.obstacles.groundAtM(positionM.x, positionM.z);
  const zM = positionM.z + extentM.z + Math.max(NEAREST_M, fitM, heightM * BACK_PER_HEIGHT);
  return eyeM.set(positionM.x, scene.obstacles.groundAtM(positionM.x, zM) + EYE_HEIGHT_M, zM);
}
