// An automatic slope follows the keys around it. Opposite a given slope that overshoots, that can lift the segment's
// peak although its keys were only lowered.

import type { Key } from "#contract/api/editing-schemas.ts";
import { CURVES, type CurveName } from "#contract/limits/show-limits.ts";
import { indexFrom } from "./key-change.ts";
import { slopeAt, valueAt } from "./keys.ts";
import { isAngle } from "./segment.ts";

const SAMPLES = 32;
const VALUE_SLACK = 1e-7;

/**
 * Makes the edit, which either deletes keys or keeps them all in order. Where an automatic slope would then carry its
 * segment further out than before, it becomes the given slope that the edit would have made of it.
 */
export function keepingPeaks(curve: CurveName, keys: readonly Key[], edit: (keys: readonly Key[]) => Key[]): Key[] {
  const edited = edit(keys);
  if (isAngle(CURVES.indexOf(curve)) || !edited.some((_, from) => loneAutomaticSlope(edited, from))) return edited;
  const allGiven = edit(withGivenSlopes(curve, keys));
  const kept = [...edited];
  for (const from of edited.keys()) {
    const lone = loneAutomaticSlope(edited, from);
    const slope = lone && allGiven[lone.index][lone.side];
    if (!lone || slope === undefined) continue;
    const fromBefore = edited.length === keys.length ? from : indexFrom(keys, edited[from].timeS);
    const allowed = [...samplesOf(curve, keys, fromBefore), ...samplesOf(curve, allGiven, from)];
    const [least, most] = [Math.min(...allowed) - VALUE_SLACK, Math.max(...allowed) + VALUE_SLACK];
    if (samplesOf(curve, edited, from).every((value) => value >= least && value <= most)) continue;
    kept[lone.index] = { ...kept[lone.index], [lone.side]: slope };
  }
  return kept;
}

/** That of a smooth segment whose other slope is given. */
function loneAutomaticSlope(keys: readonly Key[], from: number) {
  const [start, end] = [keys[from], keys[from + 1]];
  if (!end || start.interpolation !== "smooth") return undefined;
  if ((start.outSlope === undefined) === (end.inSlope === undefined)) return undefined;
  return start.outSlope === undefined
    ? ({ index: from, side: "outSlope" } as const)
    : ({ index: from + 1, side: "inSlope" } as const);
}

function withGivenSlopes(curve: CurveName, keys: readonly Key[]): Key[] {
  const given = [...keys];
  for (const from of keys.keys()) {
    const lone = loneAutomaticSlope(keys, from);
    if (!lone) continue;
    given[lone.index] = { ...given[lone.index], [lone.side]: slopeAt(curve, keys, from, keys[lone.index].timeS) };
  }
  return given;
}

function samplesOf(curve: CurveName, keys: readonly Key[], from: number): number[] {
  const [startS, endS] = [keys[from].timeS, keys[from + 1].timeS];
  return Array.from({ length: SAMPLES + 1 }, (_, step) =>
    valueAt(curve, keys, startS + ((endS - startS) * step) / SAMPLES),
  );
}
