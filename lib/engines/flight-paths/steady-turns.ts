import { levelSizeOf, mix, pointAt, turnRad } from "./path.ts";

const GENTLE_RAD = 0.7;
/** How far the curvatures at a leg's two ends may differ, as a share of their mean. */
const AGREEMENT = 0.3;

/**
 * For each leg, the curvature (1/m, positive to the right) of the steady turn that it is part of, or else NaN.
 * A spline through unevenly spaced points of a circle ripples by centimetres, and a bank that followed it would rock.
 */
export function steadyCurvatures(pointsM: Float64Array, kept: readonly number[]): Float64Array {
  const atPoints = Float64Array.from(kept, (_, index) => {
    // Curvature needs three points, so an end takes that of the second point from it.
    const middle = index === 0 ? 2 : index === kept.length - 1 ? index - 2 : index;
    if (middle < 1 || middle > kept.length - 2) return Number.NaN;
    const before = pointAt(pointsM, kept[middle - 1]);
    const here = pointAt(pointsM, kept[middle]);
    const after = pointAt(pointsM, kept[middle + 1]);
    const bendRad = turnRad(mix(here, 1, before, -1), mix(after, 1, here, -1));
    if (Math.abs(bendRad) > GENTLE_RAD) return Number.NaN;
    return (2 * Math.sin(bendRad)) / levelSizeOf(mix(after, 1, before, -1));
  });
  return atPoints.subarray(1).map((end, leg) => {
    const mean = (atPoints[leg] + end) / 2;
    return Math.abs(atPoints[leg] - end) <= AGREEMENT * Math.abs(mean) ? mean : Number.NaN;
  });
}
