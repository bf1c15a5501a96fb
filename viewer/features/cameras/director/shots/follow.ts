import { MathUtils } from "three";
import { halfHeightOf } from "../motion/framing.ts";
import { Spring } from "../motion/spring.ts";
import { depthForBall } from "./fit.ts";
import { SpeedResponse } from "./settings.ts";
import type { Shot } from "./shot.ts";

const FOV_DEG = 50;
/** A drone sits below the middle, which leaves room for the horizon and for where it is going. */
const DRONE_UP = -0.25;
/** The camera leans into a turn by this share of the bank. */
const LEAN = 0.12;

export const follow: Shot = {
  look: { vignette: 0.2, saturation: 1, fog: 0.05, motionBlur: 0.15, moonlight: 0 },
  enter() {
    const heading = new Spring(0.7);
    const response = new SpeedResponse("follow");
    const bank = new Spring(0.8);
    return {
      frame(context, framing) {
        const { flight, situation, elapsedS } = context;
        const behindM = response.distanceM(context);
        const { heightM } = context.settings.follow;
        const bankRad = bank.follow(MathUtils.clamp(flight.attitude.rollRad, -1, 1), elapsedS);
        framing.fovDeg = FOV_DEG;
        framing.up = flight.isGroup ? 0 : DRONE_UP;
        const belowAxisRad = Math.atan(-framing.up * halfHeightOf(FOV_DEG));
        framing.headingRad = heading.follow(flight.courseRad, elapsedS);
        framing.pitchRad = belowAxisRad - Math.atan2(heightM, behindM);
        framing.rollRad = situation.reducedMotion || flight.isGroup ? 0 : bankRad * LEAN;
        framing.depthM = Math.hypot(behindM, heightM) * Math.cos(belowAxisRad);
        if (flight.isGroup) framing.depthM += depthForBall(context, FOV_DEG);
        response.lookAhead(context, framing);
      },
    };
  },
};
