import { MathUtils } from "three";
import { Spring } from "../motion/spring.ts";
import { depthForBall } from "./fit.ts";
import { raise, SpeedResponse } from "./settings.ts";
import type { Shot } from "./shot.ts";

const FOV_DEG = 58;
/** From abeam and astern, so that the bank shows against the horizon. */
const OFF_TAIL_RAD = 0.85;
const PITCH_RAD = -0.16;
const LEAN = 0.3;

/** Close to the outer wing, looking across the aircraft into its turn. It stays on the side where it started. */
export const wing: Shot = {
  look: { vignette: 0.35, saturation: 1.08, fog: 0, motionBlur: 0.35, moonlight: 0 },
  enter(start) {
    const side = start.flight.attitude.rollRad < -0.05 ? -1 : 1;
    const heading = new Spring(0.35);
    const response = new SpeedResponse("wing");
    const bank = new Spring(0.4);
    return {
      frame(context, framing) {
        const { flight, situation, elapsedS } = context;
        const bankRad = bank.follow(MathUtils.clamp(flight.attitude.rollRad, -1, 1), elapsedS);
        framing.headingRad = heading.followAngle(flight.attitude.headingRad, elapsedS) + side * OFF_TAIL_RAD;
        framing.pitchRad = PITCH_RAD;
        framing.fovDeg = FOV_DEG;
        framing.depthM = response.distanceM(context) + depthForBall(context, FOV_DEG);
        raise(framing, context.settings.wing.heightM);
        if (!flight.isGroup) {
          framing.rollRad = situation.reducedMotion ? 0 : bankRad * LEAN;
          // Lead room in front of the nose.
          framing.across = side * 0.2;
          framing.up = -0.12;
        }
        response.lookAhead(context, framing);
      },
    };
  },
};
