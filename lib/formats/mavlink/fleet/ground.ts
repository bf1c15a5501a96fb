// Where the ground is, by the take-off points of a fleet.
import { FIX_3D, verticalErrorM } from "./gps-error.ts";

/** Two plain fixes of one place are at most this far apart in altitude. */
export const SAME_GROUND_M = 2 * verticalErrorM(FIX_3D, Number.NaN);
/** Two middle values that are further apart belong to two groups, and there is no ground halfway between them. */
const MOST_MIDDLE_GAP_M = 4;

/** The median of take-off altitudes, or `presentM` if there are none. Of two far middle ones, the nearer to that. */
export function medianGroundM(altitudesM: number[], presentM: number): number {
  if (altitudesM.length === 0) return presentM;
  const sorted = Float64Array.from(altitudesM).sort();
  const [lowerM, upperM] = [sorted[(sorted.length - 1) >> 1], sorted[sorted.length >> 1]];
  if (upperM - lowerM <= MOST_MIDDLE_GAP_M) return (lowerM + upperM) / 2;
  return Math.abs(lowerM - presentM) <= Math.abs(upperM - presentM) ? lowerM : upperM;
}
