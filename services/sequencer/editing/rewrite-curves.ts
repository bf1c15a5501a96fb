import { setImmediate as yieldToEventLoop } from "node:timers/promises";
import type { Key } from "#contract/api/editing-schemas.ts";
import { CURVES, type CurveName, INTERPOLATIONS } from "#contract/limits/show-limits.ts";
import { changeBetween, type KeyChange } from "#model/curves/key-change.ts";
import { keysOf } from "#model/curves/keys.ts";
import { keyCountOf } from "#model/curves/pack-block.ts";
import type { PackBuilder } from "#model/curves/pack-builder.ts";
import type { CurveShow, Section, Track } from "#model/curves/section-pack.ts";
import { SectionPacker } from "#model/curves/section-packer.ts";
import type { KeyDifference } from "../curve-store/undo-log.ts";
import { copyCurve } from "./edits.ts";

/** A few milliseconds of work, so that a playing show keeps its frames. */
const KEYS_PER_YIELD = 10_000;

/** Gives a curve's new keys, or undefined to leave it. `keys` reads its present ones. */
export type Rewrite = (
  place: { track: number; droneId: number; curve: CurveName },
  keys: () => Key[],
) => Key[] | undefined;

export interface Rewritten {
  show: CurveShow;
  difference: KeyDifference;
  keyCount: number;
  droneCount: number;
}

/** One pass over the show, which is left as it is. The new one shares the sections that did not change. */
export async function rewriteCurves(show: CurveShow, rewrite: Rewrite, signal: AbortSignal): Promise<Rewritten> {
  const packers = { whole: new SectionPacker(), removed: new SectionPacker(), added: new SectionPacker() };
  const difference: KeyDifference = { removed: [], added: [] };
  const droneIds = new Set<number>();
  const tracks: Track[] = [];
  let keyCount = 0;
  let keysSinceYield = 0;
  for (const [track, { name, sections }] of show.tracks.entries()) {
    for (const section of sections) {
      const curves = CURVES.map((curve) => rewriteCurve(section, track, curve, rewrite));
      if (curves.some(Boolean)) {
        droneIds.add(section.droneId);
        keyCount += packSection(section, curves, packers);
      }
      keysSinceYield += keyCountOf(section) + CURVES.length;
      if (keysSinceYield < KEYS_PER_YIELD) continue;
      keysSinceYield = 0;
      await yieldToEventLoop();
      signal.throwIfAborted();
    }
    const changed = new Map(packers.whole.finish().map((section) => [section.droneId, section]));
    const replaced = sections.map((section) => changed.get(section.droneId) ?? section);
    tracks.push(changed.size > 0 ? { name, sections: replaced } : show.tracks[track]);
    difference.removed.push({ name, sections: packers.removed.finish() });
    difference.added.push({ name, sections: packers.added.finish() });
  }
  return { show: { ...show, tracks }, difference, keyCount, droneCount: droneIds.size };
}

type ChangedCurve = { keys: Key[]; change: KeyChange } | undefined;

function rewriteCurve(section: Section, track: number, curve: CurveName, rewrite: Rewrite): ChangedCurve {
  let before: Key[] | undefined;
  const readKeys = (): Key[] => (before ??= keysOf(section, curve));
  const keys = rewrite({ track, droneId: section.droneId, curve }, readKeys);
  if (!keys) return undefined;
  const change = changeBetween(readKeys(), keys);
  return change.before.length + change.after.length > 0 ? { keys, change } : undefined;
}

/** Returns how many keys changed. */
function packSection(
  section: Section,
  curves: ChangedCurve[],
  packers: Record<"whole" | keyof KeyDifference, SectionPacker>,
): number {
  const whole = packers.whole.beginSection(section.droneId, section.isRecording);
  const removed = packers.removed.beginSection(section.droneId);
  const added = packers.added.beginSection(section.droneId);
  let keyCount = 0;
  for (const [curve, changed] of curves.entries()) {
    if (!changed) {
      copyCurve(section, curve, whole);
      continue;
    }
    const { before, after } = changed.change;
    addKeys(whole, curve, changed.keys);
    addKeys(removed, curve, before);
    addKeys(added, curve, after);
    keyCount += Math.max(before.length, after.length);
  }
  return keyCount;
}

function addKeys(builder: PackBuilder, curve: number, keys: Key[]): void {
  for (const { timeS, value, interpolation = "linear", inSlope, outSlope } of keys) {
    builder.addKey(curve, timeS, value, INTERPOLATIONS.indexOf(interpolation), inSlope, outSlope);
  }
}
