// Classes of show drone, not any maker's product. docs/reference/simulator.md gives the assumptions.
import type { AirframeName } from "#contract/limits/simulation-conditions.ts";

/** At sea level and 15 °C. */
const AIR_DENSITY_KG_PER_M3 = 1.225;

export interface Airframe {
  massKg: number;
  /** Drag coefficient times area, the same from every side, and with the motors on or off. */
  dragAreaM2: number;
  /** Of a ball around it, for collisions. */
  radiusM: number;
  maxThrustN: number;
  maxTiltDeg: number;
  /** Horizontal, over the ground. */
  maxSpeedMps: number;
  maxClimbMps: number;
  maxDescentMps: number;
  landingMps: number;
  /** The time constant with which thrust follows its command, in size and direction. */
  responseS: number;
}

export const AIRFRAMES: Record<AirframeName, Airframe> = {
  outdoor: {
    ...{ massKg: 0.53, dragAreaM2: 0.02, radiusM: 0.16, maxThrustN: 11, maxTiltDeg: 35, responseS: 0.1 },
    ...{ maxSpeedMps: 12, maxClimbMps: 4, maxDescentMps: 3, landingMps: 1 },
  },
  light: {
    ...{ massKg: 0.249, dragAreaM2: 0.013, radiusM: 0.12, maxThrustN: 4.6, maxTiltDeg: 30, responseS: 0.08 },
    ...{ maxSpeedMps: 10, maxClimbMps: 3, maxDescentMps: 2.5, landingMps: 1 },
  },
  heavy: {
    ...{ massKg: 1.5, dragAreaM2: 0.04, radiusM: 0.28, maxThrustN: 30, maxTiltDeg: 35, responseS: 0.15 },
    ...{ maxSpeedMps: 15, maxClimbMps: 5, maxDescentMps: 3, landingMps: 1 },
  },
  indoor: {
    ...{ massKg: 0.05, dragAreaM2: 0.005, radiusM: 0.06, maxThrustN: 0.85, maxTiltDeg: 25, responseS: 0.06 },
    ...{ maxSpeedMps: 3, maxClimbMps: 1.5, maxDescentMps: 1.5, landingMps: 0.5 },
  },
};

/** Drag slows a drone by this times the square of its airspeed. */
export function dragPerM({ dragAreaM2, massKg }: Airframe): number {
  return (AIR_DENSITY_KG_PER_M3 * dragAreaM2) / (2 * massKg);
}
