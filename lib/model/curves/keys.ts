// Keys as objects, for editing one section at a time. The browser uses this too.
import type { Key, SectionDocument } from "#contract/api/editing-schemas.ts";
import { CURVES, type CurveName, INTERPOLATIONS } from "#contract/limits/show-limits.ts";
import { countUpTo } from "#core/time/count-up-to.ts";
import type { Section } from "./section-pack.ts";
import {
  inRange,
  isAngle,
  type KeyColumns,
  keyAfter,
  LINEAR,
  restingValue,
  SEGMENT_SIZE,
  segmentValue,
  shortTurn,
  writeSegment,
} from "./segment.ts";

/** A segment depends on its two keys and on their neighbours. */
const NEARBY_KEYS = 4;
const nearby: KeyColumns = {
  timesS: new Float64Array(NEARBY_KEYS),
  values: new Float64Array(NEARBY_KEYS),
  interpolations: new Uint8Array(NEARBY_KEYS),
  slopes: new Float64Array(NEARBY_KEYS * 2),
};
const segment = new Float64Array(SEGMENT_SIZE);

/**
 * The curve's value as the player computes it, before rounding. With `isUnwrapped`, an angle continues from the
 * previous key instead of wrapping, so that `unwrappedKeys` plot as one line.
 */
export function valueAt(curve: CurveName, keys: readonly Key[], timeS: number, { isUnwrapped = false } = {}): number {
  const index = CURVES.indexOf(curve);
  if (keys.length === 0) return restingValue(index);
  const atS = Math.max(timeS, 0);
  findSegment(index, keys, atS);
  const value = segmentValue(segment, 0, atS);
  return isUnwrapped && isAngle(index) ? value : inRange(index, value);
}

/** The slope, given or automatic, at a time from key `from` up to the next key. In the curve's unit a second. */
export function slopeAt(curve: CurveName, keys: readonly Key[], from: number, timeS: number): number {
  findSegment(CURVES.indexOf(curve), keys, keys[from].timeS);
  const [startS, endS, , linear, square, cube] = segment;
  const share = (timeS - startS) / (endS - startS);
  return (linear + share * (2 * square + 3 * share * cube)) / (endS - startS);
}

/** A key that lies on the curve. In a segment with given slopes it has them too, or adding it would change the shape. */
export function keyOnCurve(curve: CurveName, keys: readonly Key[], timeS: number): Key {
  const from = countUpTo(keys, timeS, (key) => key.timeS) - 1;
  const interpolation = keys[from]?.interpolation ?? "linear";
  const key = { timeS, value: valueAt(curve, keys, timeS), interpolation };
  const isInSmooth = interpolation === "smooth" && from + 1 < keys.length;
  if (!isInSmooth || (keys[from].outSlope ?? keys[from + 1].inSlope) === undefined) return key;
  const slope = slopeAt(curve, keys, from, timeS);
  return { ...key, inSlope: slope, outSlope: slope };
}

/** Writes the segment that holds the time into `segment`. */
function findSegment(curve: number, keys: readonly Key[], timeS: number): void {
  const first = Math.max(0, countUpTo(keys, timeS, (key) => key.timeS) - NEARBY_KEYS / 2);
  const count = Math.min(NEARBY_KEYS, keys.length - first);
  for (let i = 0; i < count; i++) {
    const key = keys[first + i];
    nearby.timesS[i] = key.timeS;
    nearby.values[i] = key.value;
    nearby.interpolations[i] = INTERPOLATIONS.indexOf(key.interpolation ?? "linear");
    nearby.slopes[i * 2] = key.inSlope ?? Number.NaN;
    nearby.slopes[i * 2 + 1] = key.outSlope ?? Number.NaN;
  }
  writeSegment(nearby, curve, 0, count, keyAfter(nearby.timesS, 0, count, timeS), segment, 0);
}

/** The same curve, with each angle moved by whole turns to within half a turn of the one before. */
export function unwrappedKeys(curve: CurveName, keys: readonly Key[]): Key[] {
  if (!isAngle(CURVES.indexOf(curve))) return [...keys];
  let value = 0;
  return keys.map((key, i) => {
    value = i === 0 ? key.value : value + shortTurn(key.value - keys[i - 1].value);
    return { ...key, value };
  });
}

/** Defaults are left out: a linear key has no `interpolation`. */
export function keysOf({ pack, index }: Section, curve: CurveName): Key[] {
  const slot = index * CURVES.length + CURVES.indexOf(curve);
  const keys: Key[] = [];
  for (let i = pack.keyStarts[slot]; i < pack.keyStarts[slot + 1]; i++) {
    const key: Key = { timeS: pack.timesS[i], value: pack.values[i] };
    if (pack.interpolations[i] !== LINEAR) key.interpolation = INTERPOLATIONS[pack.interpolations[i]];
    if (pack.slopes.length > 0) {
      if (!Number.isNaN(pack.slopes[i * 2])) key.inSlope = pack.slopes[i * 2];
      if (!Number.isNaN(pack.slopes[i * 2 + 1])) key.outSlope = pack.slopes[i * 2 + 1];
    }
    keys.push(key);
  }
  return keys;
}

/** Curves without keys are left out. */
export function sectionDocumentOf(section: Section): Required<SectionDocument> {
  const curves: Partial<Record<CurveName, Key[]>> = {};
  for (const curve of CURVES) {
    const keys = keysOf(section, curve);
    if (keys.length > 0) curves[curve] = keys;
  }
  return { droneId: section.droneId, isRecording: section.isRecording, curves };
}
