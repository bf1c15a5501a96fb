import { MathUtils, Vector3 } from "three";
import { EYE_HEIGHT_M } from "#scene/camera/framing.ts";
import { elevationOf, fovDegOf, halfHeightOf, headingOf } from "../motion/framing.ts";
import { Spring, turnRad } from "../motion/spring.ts";
import { FILL, halfHeightForBox, softMax } from "./fit.ts";
import { SpeedResponse } from "./settings.ts";
import type { Shot, ShotContext } from "./shot.ts";

const FOV_DEG = { narrowest: 14, usual: 42, widest: 110 };
const PAN_LAG_S = 0.3;
const UP = new Vector3(0, 1, 0);
/** Without a seat, the audience stands back this many times the show's height. */
const BACK_PER_HEIGHT = 1.6;

/** From a seat on the ground: the camera stays, pans and zooms. */
export const audience: Shot = {
  look: { vignette: 0.25, saturation: 1.05, fog: 0.08, motionBlur: 0, moonlight: 0 },
  enter(_, fromHeadingRad) {
    const sightM = new Vector3();
    const standingM = new Vector3();
    const response = new SpeedResponse("audience");
    const zoom = new Spring(0.6);
    let headingRad: number | undefined;
    return {
      frame(context, framing) {
        const nearestM = response.distanceM(context);
        sightM.subVectors(
          context.flight.positionM,
          context.situation.seatM ?? standSouth(context, nearestM, standingM),
        );
        sightM.y -= context.settings.audience.heightM;
        // When the formation passes overhead its bearing flips, so the camera turns slowly there.
        const confidence = Math.cos(elevationOf(sightM)) ** 2;
        headingRad ??= confidence > 1e-4 ? headingOf(sightM) : fromHeadingRad;
        headingRad +=
          turnRad(headingRad, headingOf(sightM)) * -Math.expm1((-confidence * context.elapsedS) / PAN_LAG_S);
        const { x: rightM, y: upM, z: backM } = sightM.applyAxisAngle(UP, headingRad);
        framing.headingRad = headingRad;
        framing.pitchRad = Math.atan2(upM, -backM);
        framing.depthM = Math.max(Math.hypot(upM, backM), 0.01);
        const aside = rightM / framing.depthM / context.situation.aspect;
        const fovDeg = fovDegOf(halfHeightForBox(context, framing) + Math.abs(aside));
        framing.fovDeg = zoom.follow(MathUtils.clamp(fovDeg, FOV_DEG.narrowest, FOV_DEG.widest), context.elapsedS);
        framing.across = aside / halfHeightOf(framing.fovDeg);
        response.lookAhead(context, framing);
      },
    };
  },
};

function standSouth(
  { flight: { positionM, extentM }, situation }: ShotContext,
  nearestM: number,
  eyeM: Vector3,
): Vector3 {
  const fitM = Math.max(extentM.x / situation.aspect, extentM.y) / (halfHeightOf(FOV_DEG.usual) * FILL);
  const heightM = positionM.y - situation.obstacles.groundAtM(positionM.x, positionM.z);
  const zM = positionM.z + extentM.z + softMax(softMax(nearestM, fitM), heightM * BACK_PER_HEIGHT);
  return eyeM.set(positionM.x, situation.obstacles.groundAtM(positionM.x, zM) + EYE_HEIGHT_M, zM);
}
