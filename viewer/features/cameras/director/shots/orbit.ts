import { halfHeightOf } from "../motion/framing.ts";
import { FILL } from "./fit.ts";
import { raise, SpeedResponse } from "./settings.ts";
import type { Shot } from "./shot.ts";

const FOV_DEG = 42;
const TURN_RAD_PER_S = (2 * Math.PI) / 100;
const PITCH_RAD = -0.17;

/**
 * A slow circle from the camera's current bearing. It fits the subject's bounding cylinder, so its distance is steady.
 */
export const orbit: Shot = {
  look: { vignette: 0.3, saturation: 1.1, fog: 0.12, motionBlur: 0.05, moonlight: 0 },
  enter(_, fromHeadingRad) {
    const response = new SpeedResponse("orbit");
    let headingRad = fromHeadingRad;
    return {
      frame(context, framing) {
        const { situation, settings, elapsedS } = context;
        const { extentM } = context.flight;
        headingRad += TURN_RAD_PER_S * elapsedS * (situation.reducedMotion ? 0.4 : 1);
        const halfHeight = halfHeightOf(FOV_DEG);
        const radiusM = Math.hypot(extentM.x, extentM.z);
        const forWidthM = radiusM / Math.sin(Math.atan(halfHeight * situation.aspect * FILL));
        const forHeightM = radiusM + (extentM.y + radiusM * Math.sin(-PITCH_RAD)) / halfHeight;
        framing.headingRad = headingRad;
        framing.pitchRad = PITCH_RAD;
        framing.fovDeg = FOV_DEG;
        framing.depthM = response.distanceM(context) + Math.max(forWidthM, forHeightM);
        raise(framing, settings.orbit.heightM);
        response.lookAhead(context, framing);
      },
    };
  },
};
