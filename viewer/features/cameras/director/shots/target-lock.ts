import { MathUtils, Quaternion, Vector3 } from "three";
import { elevationOf, halfHeightOf, headingOf, orient } from "../motion/framing.ts";
import { nearestPlace, type Place, type Situation } from "../motion/situation.ts";
import { Spring, turnRad } from "../motion/spring.ts";
import { depthForBall, softMax } from "./fit.ts";
import { raise, SpeedResponse } from "./settings.ts";
import type { Shot, ShotContext } from "./shot.ts";

const FOV_DEG = 50;
/** The least distance, whatever the settings: the framing divides by it. */
const NEAREST_M = 0.5;
/** The two are at most this far from the middle of the frame. */
const SPREAD = 0.6;
/** How far the camera is off the line through the two, as a share of half the frame's width. */
const SHOULDER = 0.55;
/** It never looks up, which would put the camera in the ground; it moves back instead. */
const PITCH_RAD = { steepest: -1.1, flattest: -0.04, extra: -0.14 };
/** Passing over the target reverses its bearing at once, so within this distance the camera turns less and less. */
const OVER_TARGET_M = 10;
const PAN = { fastestRadPerS: 1.1, easedRad: 0.3 };

/** An over-the-shoulder shot of the target. The angles are eased; the distance is solved, so that both always fit. */
export const targetLock: Shot = {
  look: { vignette: 0.35, saturation: 1.05, fog: 0.1, motionBlur: 0.1, moonlight: 0 },
  enter(start, fromHeadingRad, chosen) {
    const target = chosen ?? nearestTarget(start.situation, start.flight.positionM) ?? groundBelow(start);
    const toTargetM = target.positionM.clone().sub(start.flight.positionM);
    const cameraFromScene = new Quaternion();
    const [heading, pitch] = [new Spring(0.7), new Spring(1.6)];
    const response = new SpeedResponse("targetLock");
    let bearingRad = Math.hypot(toTargetM.x, toTargetM.z) > 1 ? headingOf(toTargetM) : fromHeadingRad;
    let panRadPerS = 0;
    const side = turnRad(bearingRad, fromHeadingRad) < -0.01 ? -1 : 1;
    return {
      target,
      frame(context, framing) {
        const { flight, situation, elapsedS } = context;
        const halfHeight = halfHeightOf(FOV_DEG);
        const halfWidth = halfHeight * situation.aspect;
        toTargetM.subVectors(target.positionM, flight.positionM);
        const confidence = MathUtils.smoothstep(Math.hypot(toTargetM.x, toTargetM.z), 0, OVER_TARGET_M);
        // Trapezoidal integration, so that the result hardly depends on the step length.
        const offRad = turnRad(bearingRad + panRadPerS * elapsedS, headingOf(toTargetM));
        bearingRad += (panRadPerS * elapsedS) / 2;
        panRadPerS = Math.tanh(offRad / PAN.easedRad) * PAN.fastestRadPerS * confidence;
        bearingRad += (panRadPerS * elapsedS) / 2;
        const pitchRad = MathUtils.clamp(
          elevationOf(toTargetM) + PITCH_RAD.extra,
          PITCH_RAD.steepest,
          PITCH_RAD.flattest,
        );
        framing.headingRad = heading.follow(bearingRad, elapsedS) + side * Math.atan(SHOULDER * halfWidth);
        framing.pitchRad = pitch.follow(pitchRad, elapsedS);
        framing.fovDeg = FOV_DEG;

        // With the two on opposite sides of the centre, each one's offset is their separation over the sum of their
        // depths.
        const { x, y, z } = toTargetM.applyQuaternion(orient(framing, cameraFromScene).invert());
        // The third term smooths the moment at which they cross in the frame.
        const leastSumM = Math.hypot(x / halfWidth, y / halfHeight, z / 2) / SPREAD;
        const distanceM = Math.max(response.distanceM(context), NEAREST_M);
        const nearestM = distanceM + depthForBall(context, FOV_DEG) / (1 - SPREAD);
        framing.depthM = softMax(softMax(nearestM, (leastSumM + z) / 2), z + distanceM);
        const sumM = 2 * framing.depthM - z;
        framing.across = -x / sumM / halfWidth;
        framing.up = -y / sumM / halfHeight;
        raise(framing, context.settings.targetLock.heightM);
        response.lookAhead(context, framing);
      },
    };
  },
};

/** The next waypoint or a point of interest, whichever is nearer. */
export function nearestTarget({ waypoints, pointsOfInterest }: Situation, toM: Vector3): Place | undefined {
  return nearestPlace([...waypoints.slice(0, 1), ...pointsOfInterest], toM);
}

function groundBelow({ flight, situation }: ShotContext): Place {
  const { x, z } = flight.positionM;
  return { name: "", positionM: new Vector3(x, situation.obstacles.groundAtM(x, z), z) };
}
