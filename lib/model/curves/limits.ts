import { FIRST_ANGLE, FIRST_LED, LED_MAX } from "./segment.ts";

/** What a curves show may hold. `SHOW_LIMITS` has what holds for shows of every kind. */
export const CURVE_LIMITS = {
  positionCm: 10_000_000,
  angleDeg: 1_000_000,
  /** In the curve's unit per second. */
  slope: 1e9,
  tracks: 1000,
  sections: 1_000_000,
  keys: 200_000_000,
  /** Of one section's JSON, which is parsed whole. */
  sectionBytes: 256 * 2 ** 20,
  documentBytes: 8 * 2 ** 30,
} as const;

/** What a key of the curve with this index may hold. */
export function valueRangeOf(curve: number): { kind: "position" | "angle" | "led"; least: number; most: number } {
  const { positionCm, angleDeg } = CURVE_LIMITS;
  if (curve < FIRST_ANGLE) return { kind: "position", least: -positionCm, most: positionCm };
  if (curve < FIRST_LED) return { kind: "angle", least: -angleDeg, most: angleDeg };
  return { kind: "led", least: 0, most: LED_MAX };
}

/** Whether the position at index `at` is within the range of keys. False for NaN. */
export function isWithinReach(positionsCm: ArrayLike<number>, at: number): boolean {
  const farthestCm = Math.max(Math.abs(positionsCm[at]), Math.abs(positionsCm[at + 1]), Math.abs(positionsCm[at + 2]));
  return farthestCm <= CURVE_LIMITS.positionCm;
}
