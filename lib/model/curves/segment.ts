// The maths of curves. The player, the editor and takes all evaluate through here, so they agree to the last bit.

import { CURVES, INTERPOLATIONS } from "#contract/limits/show-limits.ts";
import type { SectionPack } from "./section-pack.ts";

export const LINEAR = INTERPOLATIONS.indexOf("linear");
export const SMOOTH = INTERPOLATIONS.indexOf("smooth");
export const STEP = INTERPOLATIONS.indexOf("step");

/** Curves by index: positions come before the first angle, and LEDs after the last. */
export const FIRST_ANGLE = CURVES.indexOf("roll");
export const YAW = CURVES.indexOf("yaw");
export const FIRST_LED = CURVES.indexOf("r");
export const LED_MAX = 255;
/** Angles interpolate the short way round, so adjacent keys must be less than half a turn apart. */
export const LONGEST_TURN_DEG = 179;

/** A segment is six numbers: start time, end time, and the coefficients of a cubic in normalised time (0 to 1). */
export const SEGMENT_SIZE = 6;

export type KeyColumns = Omit<SectionPack, "keyStarts">;

export function isAngle(curve: number): boolean {
  return curve >= FIRST_ANGLE && curve < FIRST_LED;
}

/** The value of a curve without keys. */
export function restingValue(curve: number): number {
  return curve >= FIRST_LED ? LED_MAX : 0;
}

/** The same direction in −180..180. Half a turn keeps its sign. */
export function shortTurn(degrees: number): number {
  return degrees >= -180 && degrees <= 180 ? degrees : degrees - 360 * Math.round(degrees / 360);
}

/** Wraps an angle, and clamps an LED that given slopes have pushed too far. */
export function inRange(curve: number, value: number): number {
  if (curve < FIRST_ANGLE) return value;
  if (curve >= FIRST_LED) return Math.min(Math.max(value, 0), LED_MAX);
  if (curve !== YAW) return shortTurn(value);
  return value >= 0 && value < 360 ? value : value - 360 * Math.floor(value / 360);
}

/** The first of the keys from `first` up to `end` that is later than `timeS`, or `end`. */
export function keyAfter(timesS: Float64Array, first: number, end: number, timeS: number): number {
  let low = first;
  let high = end;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (timesS[middle] <= timeS) low = middle + 1;
    else high = middle;
  }
  return low;
}

/**
 * Writes the segment that ends at key `next` of a curve whose keys, at least one, run from `first` up to `end`.
 * Before the first key and after the last, that is a hold.
 */
export function writeSegment(
  keys: KeyColumns,
  curve: number,
  first: number,
  end: number,
  next: number,
  segments: Float64Array,
  at: number,
): void {
  const { timesS, values, interpolations, slopes } = keys;
  const key = next > first ? next - 1 : first;
  const turns = isAngle(curve);
  const shape = next > first && next < end ? interpolations[key] : STEP;
  const rise = shape === STEP ? 0 : riseAfter(values, key, turns);
  segments[at] = next > first ? timesS[key] : -1;
  segments[at + 1] = next < end ? timesS[next] : Number.POSITIVE_INFINITY;
  segments[at + 2] = values[key];
  segments[at + 3] = rise;
  segments[at + 4] = 0;
  segments[at + 5] = 0;
  if (shape !== SMOOTH) return;

  // Tangents are slopes times the span. They are flat at a curve's ends and beside a step.
  const spanS = timesS[next] - timesS[key];
  let leaving = 0;
  let arriving = 0;
  if (key > first && interpolations[key - 1] !== STEP) {
    leaving = autoTangent(rise, spanS, riseAfter(values, key - 1, turns), timesS[key] - timesS[key - 1]);
  }
  if (next + 1 < end && interpolations[next] !== STEP) {
    arriving = autoTangent(rise, spanS, riseAfter(values, next, turns), timesS[next + 1] - timesS[next]);
  }
  if (slopes.length > 0) {
    if (!Number.isNaN(slopes[key * 2 + 1])) leaving = slopes[key * 2 + 1] * spanS;
    if (!Number.isNaN(slopes[next * 2])) arriving = slopes[next * 2] * spanS;
  }
  segments[at + 3] = leaving;
  segments[at + 4] = 3 * rise - 2 * leaving - arriving;
  segments[at + 5] = leaving + arriving - 2 * rise;
}

/** Not wrapped or clamped: see `inRange`. `timeS` must be in the segment, and not negative. */
export function segmentValue(segments: Float64Array, at: number, timeS: number): number {
  const share = (timeS - segments[at]) / (segments[at + 1] - segments[at]);
  return segments[at + 2] + share * (segments[at + 3] + share * (segments[at + 4] + share * segments[at + 5]));
}

function riseAfter(values: Float64Array, key: number, turns: boolean): number {
  const rise = values[key + 1] - values[key];
  return turns ? shortTurn(rise) : rise;
}

/** Fritsch and Butland's weighted harmonic mean of a segment's slope and its neighbour's; flat at a peak. */
export function autoTangent(rise: number, spanS: number, otherRise: number, otherS: number): number {
  if (rise * otherRise <= 0) return 0;
  const weights = (otherS + 2 * spanS) * otherS * rise + (2 * otherS + spanS) * spanS * otherRise;
  const steepness = (3 * (otherS + spanS) * spanS * otherRise) / weights;
  // Up to 3 a cubic is monotonic. The mean is below that, unless spans too short for a double made it NaN.
  return steepness < 3 ? steepness * rise : 3 * rise;
}
