import type { Light } from "./lighting.ts";
import type { PointSet, Vector } from "./point-set.ts";

/** How a formation moves while it is held. It starts and ends at rest, with its drones no closer than they were drawn. */
export interface FormationMotion {
  name: string;
  holdS: number;
  /** How much of `shift` applies, from 0 to 1. */
  swing(timeS: number): number;
  /** The turn about the vertical through the origin, clockwise from above. */
  turnRad(timeS: number): number;
  light: Light;
  /** For the way home, when the formation appears again. */
  returnLight?: Light;
}

/** A formation for any number of drones, about one unit in radius. It is scaled until the drones fit. */
export interface Figure extends FormationMotion {
  /** Draws what matters most first: the last points are left out if there are more than drones. */
  draw(pointSet: PointSet, drones: number): void;
  /** Where a point goes at full swing, from where it was drawn. */
  shift(point: Vector): Vector;
}

/** How long a drone takes to reach its cruising speed, and to stop. */
export const RAMP_S = 3;

/** Goes from 0 to 1 in `durationS`, from rest to rest, at a steady 1 / (durationS - RAMP_S) between the ramps. */
export function cruise(timeS: number, durationS: number): number {
  const atS = Math.min(Math.max(timeS, 0), durationS);
  const leftS = durationS - atS;
  const speed = 1 / (durationS - RAMP_S);
  if (atS < RAMP_S) return (speed * atS * atS) / (2 * RAMP_S);
  if (leftS < RAMP_S) return 1 - (speed * leftS * leftS) / (2 * RAMP_S);
  return speed * (atS - RAMP_S / 2);
}

/** Goes from 0 to 1 and back in each period, at rest at both ends. */
export function oscillate(timeS: number, periodS: number): number {
  return (1 - Math.cos((2 * Math.PI * timeS) / periodS)) / 2;
}
