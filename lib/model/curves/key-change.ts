import type { Key } from "#contract/api/editing-schemas.ts";
import { SHOW_LIMITS } from "#contract/limits/show-limits.ts";

/** Keys are placed on whole milliseconds. */
const TIME_DECIMALS = 3;
const CLOSEST_KEYS_S = 10 ** -TIME_DECIMALS;

/**
 * Replaces the keys in `before` with those in `after`. Other keys are not listed, so the change still applies after
 * someone else has edited them.
 */
export interface KeyChange {
  before: Key[];
  after: Key[];
}

export function applyChange(keys: readonly Key[], change: KeyChange): Key[] {
  return [...without(keys, [...change.before, ...change.after]), ...change.after].sort((a, b) => a.timeS - b.timeS);
}

/** The least change that makes the one curve of the other. */
export function changeBetween(before: readonly Key[], after: readonly Key[]): KeyChange {
  return { before: missingFrom(after, before), after: missingFrom(before, after) };
}

/** The change that restores `keys`, including any key that this one overwrites. */
export function inverseOf(keys: readonly Key[], change: KeyChange): KeyChange {
  return { before: change.after, after: touchedBy(keys, change) };
}

/** One change that does what both do in turn, provided that each fits. */
export function composeChanges(first: KeyChange, second: KeyChange): KeyChange {
  return { before: [...first.before, ...without(second.before, first.after)], after: applyChange(first.after, second) };
}

/** Whether the change would replace exactly the keys that it names. */
export function fits(keys: readonly Key[], change: KeyChange): boolean {
  const found = touchedBy(keys, change);
  const named = change.before.toSorted((a, b) => a.timeS - b.timeS);
  return found.length === named.length && found.every((key, index) => isSame(key, named[index]));
}

/** The index of the first key at or after the time; the length if there is none. */
export function indexFrom(keys: readonly Key[], timeS: number): number {
  let low = 0;
  let high = keys.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (keys[middle].timeS < timeS) low = middle + 1;
    else high = middle;
  }
  return low;
}

export function keyAt(keys: readonly Key[], timeS: number | undefined): Key | undefined {
  const key = timeS === undefined ? undefined : keys[indexFrom(keys, timeS)];
  return key?.timeS === timeS ? key : undefined;
}

export function roundTime(timeS: number): number {
  return Number(timeS.toFixed(TIME_DECIMALS));
}

/** The nearest shift to `wantedS` by which the keys from `first` to `last` neither pass nor swallow a neighbour. */
export function shiftBetweenNeighbours(keys: readonly Key[], first: Key, last: Key, wantedS: number): number {
  const before = keys[indexFrom(keys, first.timeS) - 1];
  const after = keys[indexFrom(keys, last.timeS) + 1];
  const leastS = (before ? before.timeS + CLOSEST_KEYS_S : 0) - first.timeS;
  const mostS = (after ? after.timeS - CLOSEST_KEYS_S : SHOW_LIMITS.durationS) - last.timeS;
  return Math.min(Math.max(0, mostS), Math.max(Math.min(0, leastS), roundTime(wantedS)));
}

function missingFrom(curve: readonly Key[], keys: readonly Key[]): Key[] {
  let index = 0;
  return keys.filter((key) => {
    while (index < curve.length && curve[index].timeS < key.timeS) index++;
    return index === curve.length || !isSame(key, curve[index]);
  });
}

function touchedBy(keys: readonly Key[], { before, after }: KeyChange): Key[] {
  const timesS = new Set([...before, ...after].map((key) => key.timeS));
  return keys.filter((key) => timesS.has(key.timeS));
}

function without(keys: readonly Key[], others: readonly Key[]): Key[] {
  const timesS = new Set(others.map((key) => key.timeS));
  return keys.filter((key) => !timesS.has(key.timeS));
}

function isSame(a: Key, b: Key): boolean {
  return (
    a.timeS === b.timeS &&
    a.value === b.value &&
    (a.interpolation ?? "linear") === (b.interpolation ?? "linear") &&
    a.inSlope === b.inSlope &&
    a.outSlope === b.outSlope
  );
}
