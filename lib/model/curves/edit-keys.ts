// Moves, scales, reshapes or deletes some of a curve's keys. The sequencer and the editor's preview both use this.

import type { Key, KeyOperation } from "#contract/api/editing-schemas.ts";
import { CURVES, type CurveName, SHOW_LIMITS } from "#contract/limits/show-limits.ts";
import { keyEditMessages as messages } from "#contract/messages/key-edits.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import { keepingPeaks } from "./keep-peaks.ts";
import { CURVE_LIMITS, valueRangeOf } from "./limits.ts";
import { autoTangent, isAngle, shortTurn } from "./segment.ts";

/** An imported time may be a rounding error away from the one that is typed. */
const TIME_SLACK_S = 1e-7;
/** A cubic stays between its keys if neither slope is steeper than this many times its chord. */
const MONOTONE_STEEPNESS = 3;

/** The keys from one time to another, both included. */
export interface KeyRange {
  startS: number;
  endS: number;
  /** If given, only the keys at these times: a box may leave out others that lie between them. */
  timesS?: ReadonlySet<number> | undefined;
}

export function isInRange({ startS, endS, timesS }: KeyRange, timeS: number): boolean {
  return timesS ? timesS.has(timeS) : timeS >= startS - TIME_SLACK_S && timeS <= endS + TIME_SLACK_S;
}

/** Where the operation puts a time of the range. */
export function movedTime(timeS: number, range: KeyRange, operation: KeyOperation): number {
  const { moveS = 0, scaleTime = 1, aboutS = range.startS } = operation;
  return moveS === 0 && scaleTime === 1 ? timeS : withoutNoise(aboutS + (timeS - aboutS) * scaleTime + moveS);
}

export function changesValues({ moveValue = 0, scaleValue = 1 }: KeyOperation): boolean {
  return moveValue !== 0 || scaleValue !== 1;
}

/**
 * The curve after the operation. Given slopes follow, so that no segment overshoots further than it did.
 * Throws a 409 if keys would cross or leave their limits.
 *
 *     editKeys("z", keys, { startS: 40, endS: 50 }, { moveValue: -30, blendS: 2 });
 */
export function editKeys(curve: CurveName, keys: readonly Key[], range: KeyRange, operation: KeyOperation): Key[] {
  if (operation.delete) return keepingPeaks(curve, keys, (before) => deleteKeys(curve, before, range));
  const reshaped = keys.map((key) => (isInRange(range, key.timeS) ? reshape(key, operation) : key));
  return keepingPeaks(curve, reshaped, (before) => {
    const edited = changeTimes(changeValues(before, range, operation), range, operation);
    checkLimits(curve, keys, edited);
    return edited;
  });
}

function reshape(key: Key, { interpolation, slopes }: KeyOperation): Key {
  const shaped = interpolation ? { ...key, interpolation } : key;
  if (!slopes) return shaped;
  const { inSlope: _, outSlope: __, ...automatic } = shaped;
  return slopes === "flat" ? { ...automatic, inSlope: 0, outSlope: 0 } : automatic;
}

function changeValues(keys: readonly Key[], range: KeyRange, operation: KeyOperation): readonly Key[] {
  if (!changesValues(operation)) return keys;
  const { moveValue = 0, scaleValue = 1, aboutValue = 0, blendS = 0 } = operation;
  const shares = keys.map(({ timeS }) => shareAt(timeS, range, blendS));
  return keys.map((key, index) => {
    const share = shares[index];
    if (share === 0) return key;
    const wholeChange = moveValue + (key.value - aboutValue) * (scaleValue - 1);
    const changed = { ...key, value: withoutNoise(key.value + share * wholeChange) };
    for (const side of ["inSlope", "outSlope"] as const) {
      const slope = key[side];
      if (slope === undefined) continue;
      changed[side] = withoutNoise(
        slope + share * slope * (scaleValue - 1) + wholeChange * slopeOfShares(keys, shares, index),
      );
    }
    return changed;
  });
}

/** How much of a change of value a key takes: all in the range, and smoothly less over the blend on either side. */
function shareAt(timeS: number, range: KeyRange, blendS: number): number {
  if (isInRange(range, timeS)) return 1;
  const awayS = Math.max(range.startS - timeS, timeS - range.endS);
  if (awayS <= 0 || awayS >= blendS) return 0;
  const nearness = 1 - awayS / blendS;
  return nearness ** 2 * (3 - 2 * nearness);
}

/** That of a smooth curve through the shares. The blend's own slope would overshoot where keys are far apart. */
function slopeOfShares(keys: readonly Key[], shares: number[], index: number): number {
  if (index === 0 || index === keys.length - 1) return 0;
  const [before, key, after] = [keys[index - 1], keys[index], keys[index + 1]];
  const spanS = after.timeS - key.timeS;
  const earlierRise = shares[index] - shares[index - 1];
  return autoTangent(shares[index + 1] - shares[index], spanS, earlierRise, key.timeS - before.timeS) / spanS;
}

/** Each segment is stretched as a whole, so one that grows longer has gentler slopes and the same peak. */
function changeTimes(keys: readonly Key[], range: KeyRange, operation: KeyOperation): Key[] {
  const timesS = keys.map(({ timeS }) => (isInRange(range, timeS) ? movedTime(timeS, range, operation) : timeS));
  const isMoved = (index: number): boolean => timesS[index] !== keys[index]?.timeS;
  const stretched = (slope: number, from: number): number =>
    withoutNoise((slope * (keys[from + 1].timeS - keys[from].timeS)) / (timesS[from + 1] - timesS[from]));
  return keys.map((key, index) => {
    const changesIn = index > 0 && (isMoved(index - 1) || isMoved(index));
    const changesOut = index + 1 < keys.length && (isMoved(index) || isMoved(index + 1));
    if (!isMoved(index) && !changesIn && !changesOut) return key;
    const changed = { ...key, timeS: timesS[index] };
    if (changesIn && key.inSlope !== undefined) changed.inSlope = stretched(key.inSlope, index - 1);
    if (changesOut && key.outSlope !== undefined) changed.outSlope = stretched(key.outSlope, index);
    return changed;
  });
}

/** A slope that suited a short segment would fling a long one far out, so those that face a gap are limited. */
function deleteKeys(curve: CurveName, keys: readonly Key[], range: KeyRange): Key[] {
  const kept: Key[] = [];
  for (const [index, key] of keys.entries()) {
    if (isInRange(range, key.timeS)) continue;
    const last = kept.at(-1);
    if (!last || last.timeS === keys[index - 1].timeS) kept.push(key);
    else kept.splice(-1, 1, ...joined(curve, last, key));
  }
  return kept;
}

function joined(curve: CurveName, from: Key, to: Key): [Key, Key] {
  const rise = isAngle(CURVES.indexOf(curve)) ? shortTurn(to.value - from.value) : to.value - from.value;
  const steepest = (MONOTONE_STEEPNESS * rise) / (to.timeS - from.timeS);
  const limited = (slope: number): number => Math.min(Math.max(slope, Math.min(0, steepest)), Math.max(0, steepest));
  return [
    from.outSlope === undefined ? from : { ...from, outSlope: limited(from.outSlope) },
    to.inSlope === undefined ? to : { ...to, inSlope: limited(to.inSlope) },
  ];
}

/** A refusal names a key by its time before the edit. */
function checkLimits(curve: CurveName, before: readonly Key[], after: Key[]): void {
  const { kind, least, most } = valueRangeOf(CURVES.indexOf(curve));
  const nameOf = (index: number): number => Number(before[index].timeS.toFixed(6));
  for (const [index, { timeS, value, inSlope = 0, outSlope = 0 }] of after.entries()) {
    if (timeS < 0) throw new RequestFailure(409, messages.keyBeforeStart({ timeS: nameOf(index) }));
    if (timeS > SHOW_LIMITS.durationS) {
      throw new RequestFailure(409, messages.keyAfterLimit({ timeS: nameOf(index), mostS: SHOW_LIMITS.durationS }));
    }
    if (timeS >= after[index + 1]?.timeS) {
      throw new RequestFailure(409, messages.keysWouldCross({ timeS: nameOf(index), nextS: nameOf(index + 1) }));
    }
    if (!(value >= least && value <= most)) {
      throw new RequestFailure(409, messages.keyValueBeyondLimit({ timeS: nameOf(index), kind, least, most }));
    }
    if (Math.max(Math.abs(inSlope), Math.abs(outSlope)) > CURVE_LIMITS.slope) {
      throw new RequestFailure(409, messages.keyTooSteep({ timeS: nameOf(index) }));
    }
  }
}

/** So that 39.8 + 0.1 is 39.9. Adding 0 turns −0, which JSON cannot hold, into 0. */
function withoutNoise(value: number): number {
  return Math.round(value * 1e9) / 1e9 + 0;
}
