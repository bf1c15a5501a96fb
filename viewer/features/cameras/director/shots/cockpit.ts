import { MathUtils } from "three";
import { Spring } from "../motion/spring.ts";
import { SpeedResponse } from "./settings.ts";
import type { Shot } from "./shot.ts";

const FOV_DEG = { still: 66, gain: 10 };
const SHAKE_RAD = { still: 0.0008, gain: 0.0024 };
const FULL_SPEED_MPS = 30;
/** Tilted down a little, so that the ground shows the speed. */
const TILT_RAD = -0.1;
/** Looking ahead turns the view into a turn, by at most this. */
const MOST_AHEAD_RAD = 1;

export const cockpit: Shot = {
  look: { vignette: 0.45, saturation: 1.1, fog: 0, motionBlur: 0.4, moonlight: 1 },
  enter() {
    const [heading, pitch, roll] = [new Spring(0.3), new Spring(0.3), new Spring(0.25)];
    const speed = new Spring(1);
    const response = new SpeedResponse("cockpit");
    let timeS = 0;
    let isLeaving = false;
    return {
      frame(context, framing) {
        const { flight, situation, settings, elapsedS } = context;
        const { attitude } = flight;
        timeS += elapsedS;
        const pace = speed.follow(MathUtils.smoothstep(flight.speedMps, 0, FULL_SPEED_MPS), elapsedS);
        const shakeRad = situation.reducedMotion || isLeaving ? 0 : SHAKE_RAD.still + SHAKE_RAD.gain * pace;
        const rollRad = roll.followAngle(attitude.rollRad, elapsedS);
        const aheadRad = MathUtils.clamp(
          flight.turnRadPerS * settings.cockpit.lookAheadS,
          -MOST_AHEAD_RAD,
          MOST_AHEAD_RAD,
        );
        framing.headingRad =
          heading.followAngle(attitude.headingRad + aheadRad, elapsedS) + shakeRad * shakeNoise(timeS);
        framing.pitchRad = pitch.follow(attitude.pitchRad, elapsedS) + TILT_RAD + shakeRad * shakeNoise(timeS * 1.31);
        framing.rollRad = situation.reducedMotion ? 0 : rollRad + shakeRad * shakeNoise(timeS * 0.77);
        framing.fovDeg = FOV_DEG.still + (situation.reducedMotion ? 0 : FOV_DEG.gain * pace);
        framing.depthM = response.distanceM(context);
      },
      // Shake only from inside the airframe: during a blend to an outside shot it would look like a glitch.
      exit() {
        isLeaving = true;
      },
    };
  },
};

/** Noise from −1 to 1: a sum of sines with unrelated frequencies. */
function shakeNoise(timeS: number): number {
  return 0.5 * Math.sin(timeS * 7.3) + 0.3 * Math.sin(timeS * 17.9) + 0.2 * Math.sin(timeS * 31.7);
}
