import { MathUtils } from "three";
import type { Condition } from "#contract/api/director-rules.ts";
import { nearestPlace, type Place } from "./motion/situation.ts";
import type { ShotContext } from "./shots/shot.ts";

/** The quantities that a rule's condition can test. */
export const READINGS: Record<Condition["reading"], (context: ShotContext) => number> = {
  speedMps: ({ flight }) => flight.speedMps,
  climbMps: ({ flight }) => flight.velocityMps.y,
  accelerationMps2: ({ flight }) => flight.accelerationMps2.length(),
  bankDeg: ({ flight }) => Math.abs(MathUtils.radToDeg(flight.attitude.rollRad)),
  pitchDeg: ({ flight }) => MathUtils.radToDeg(flight.attitude.pitchRad),
  turnDegPerS: ({ flight }) => Math.abs(MathUtils.radToDeg(flight.turnRadPerS)),
  heightM: ({ flight: { positionM }, situation }) =>
    positionM.y - situation.obstacles.groundAtM(positionM.x, positionM.z),
  waypointM: (context) => distanceM(context, context.situation.waypoints[0]),
  pointOfInterestM: (context) =>
    distanceM(context, nearestPlace(context.situation.pointsOfInterest, context.flight.positionM)),
};

function distanceM({ flight }: ShotContext, place: Place | undefined): number {
  return place?.positionM.distanceTo(flight.positionM) ?? Infinity;
}
