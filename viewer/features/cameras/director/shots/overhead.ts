import { halfHeightOf } from "../motion/framing.ts";
import { Spring } from "../motion/spring.ts";
import { depthForBox } from "./fit.ts";
import { scaleAt } from "./settings.ts";
import type { Shot } from "./shot.ts";

const FOV_DEG = 45;
/** How far from the middle of the frame looking ahead may put the subject. */
const MOST_OFF_CENTRE = { drone: 0.55, group: 0.15 };

/** Straight down. It keeps its initial heading, so the ground never spins. */
export const overhead: Shot = {
  look: { vignette: 0.15, saturation: 0.8, fog: 0.1, motionBlur: 0, moonlight: 1 },
  enter(_, headingRad) {
    const [forward, rightward] = [new Spring(1.2), new Spring(1.2)];
    const [sin, cos] = [Math.sin(headingRad), Math.cos(headingRad)];
    return {
      frame(context, framing) {
        const { flight, situation, elapsedS } = context;
        const settings = context.settings.overhead;
        const { x, z } = flight.velocityMps;
        const forwardMps = forward.follow(x * sin - z * cos, elapsedS);
        const rightwardMps = rightward.follow(x * cos + z * sin, elapsedS);
        framing.headingRad = headingRad;
        framing.pitchRad = -Math.PI / 2;
        framing.fovDeg = FOV_DEG;
        const heightM = settings.heightM * scaleAt(settings.speedCurve, Math.hypot(forwardMps, rightwardMps));
        framing.depthM = Math.hypot(heightM, depthForBox(context, framing));
        const most = MOST_OFF_CENTRE[flight.isGroup ? "group" : "drone"];
        const sharePerMps = settings.lookAheadS / (framing.depthM * halfHeightOf(FOV_DEG) * most);
        framing.up = -most * Math.tanh(forwardMps * sharePerMps);
        framing.across = -most * Math.tanh((rightwardMps * sharePerMps) / situation.aspect);
      },
    };
  },
};
