import { UNKNOWN_BYTE } from "#contract/telemetry/fields.ts";

/** MAVLink's fix type. Every higher one has a height too. */
export const FIX_3D = 3;

/**
 * Of a plain 3D fix, which spreads a parked fleet over some 8 m. An aircraft that names no fix is taken to have one.
 */
const PLAIN_ERROR_M = 9;
/** By fix type: DGPS, RTK float, RTK fixed, static and PPP. */
const ERRORS_M: Partial<Record<number, number>> = { 4: 5, 5: 2, 6: 0.5, 7: 0.5, 8: 2 };
/** Receivers report one standard deviation. */
const DEVIATIONS = 2;
const REPORTED_RANGE_M = { min: 0.5, max: 15 };

/** Whether the aircraft has said that it has no 3D fix. */
export function isBelow3d(fix: number): boolean {
  return fix !== UNKNOWN_BYTE && fix < FIX_3D;
}

/** How far the altitude that a receiver gives may be from the truth. `accuracyM` is NaN unless it reports one. */
export function verticalErrorM(fix: number, accuracyM: number): number {
  if (Number.isNaN(accuracyM)) return ERRORS_M[fix] ?? PLAIN_ERROR_M;
  return Math.min(Math.max(DEVIATIONS * accuracyM, REPORTED_RANGE_M.min), REPORTED_RANGE_M.max);
}
