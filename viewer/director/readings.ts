import { MathUtils } from "three";
import { nearestPlace, type Place } from "./scene.ts";
import type { Moment } from "./shots/shot.ts";

/** What a rule can put a threshold on. */
export const READINGS = {
  speedMps: ({ flight }) => flight.speedMps,
  climbMps: ({ flight }) => flight.velocityMps.y,
  accelerationMps2: ({ flight }) => flight.accelerationMps2.length(),
  bankDeg: ({ flight }) => Math.abs(MathUtils.radToDeg(flight.attitude.rollRad)),
  pitchDeg: ({ flight }) => MathUtils.radToDeg(flight.attitude.pitchRad),
  turnDegPerS: ({ flight }) => Math.abs(MathUtils.radToDeg(flight.turnRadPerS)),
  heightM: ({ flight: { positionM }, scene }) => positionM.y - scene.obstacles.groundAtM(positionM.x, positionM.z),
  waypointM: (moment) => distanceM(moment, moment.scene.waypoints[0]),
  pointOfInterestM: (moment) => distanceM(moment, nearestPlace(moment.scene.pointsOfInterest, moment.flight.positionM)),
} satisfies Record<string, (moment: Moment) => number>;

export type Reading = keyof typeof READINGS;

function distanceM({ flight }: Moment, place: Place | undefined): number {
  return place?.positionM.distanceTo(flight.positionM) ?? Infinity;
}
