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
  const first = Math.max(0, countUpTo(keys, atS, (key) => key.timeS) - NEARBY_KEYS / 2);
  const count = Math.min(NEARBY_KEYS, keys.length - first);
  for (let i = 0; i < count; i++) {
    const key = keys[first + i];
    nearby.timesS[i] = key.timeS;
    nearby.values[i] = key.value;
    nearby.interpolations[i] = INTERPOLATIONS.indexOf(key.interpolation ?? "linear");
    nearby.slopes[i * 2] = key.inSlope ?? Number.NaN;
    nearby.slopes[i * 2 + 1] = key.outSlope ?? Number.NaN;
  }
  writeSegment(nearby, index, 0, count, keyAfter(nearby.timesS, 0, count, atS), segment, 0);
  const value = segmentValue(segment, 0, atS);
  return isUnwrapped && isAngle(index) ? value : inRange(index, value);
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
