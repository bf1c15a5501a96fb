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
