import { gpsTrackMessages } from "#contract/messages/gps-tracks.ts";
import type { CodedMessage } from "#core/errors/coded-message.ts";
import { ImportError } from "../files/import-error.ts";
import type { Fix } from "./fixes.ts";

/** Up to this many points, or this share of them, may be out of order before the file is thought to be several logs. */
const MOST_MISORDERED = { count: 3, share: 0.1 };

/** Returns the fixes, which must all be timed, in strictly ascending time. Each repair adds a warning. */
export function orderTimes(given: Fix[], entry: string, warnings: CodedMessage[]): Fix[] {
  let fixes = given;
  if (countSteps(fixes, (stepS) => stepS < 0) > Math.max(1, 4 * countSteps(fixes, (stepS) => stepS > 0))) {
    fixes = fixes.toReversed();
    warnings.push(gpsTrackMessages.gpsTimesReversed());
  }
  if (isCoarse(fixes)) {
    spreadWithinTicks(fixes);
    warnings.push(gpsTrackMessages.gpsTimesSpread());
  }
  const distinct = fixes.filter((fix, at) => at === 0 || fix.timeS !== fixes[at - 1].timeS);
  const repeats = fixes.length - distinct.length;
  if (repeats > 0) warnings.push(gpsTrackMessages.gpsDroppedRepeats({ count: repeats }));

  const back = distinct.findIndex((fix, at) => at > 0 && fix.timeS < distinct[at - 1].timeS);
  const ascending = back < 0 ? distinct : longestIncreasing(distinct);
  const misordered = distinct.length - ascending.length;
  if (misordered > Math.max(MOST_MISORDERED.count, distinct.length * MOST_MISORDERED.share)) {
    const { line } = distinct[back];
    if (line) throw new ImportError({ entry, line }, gpsTrackMessages.gpsTimeGoesBackHere({ count: misordered }));
    throw new ImportError(entry, gpsTrackMessages.gpsTimeGoesBackAt({ count: misordered, point: back + 1 }));
  }
  if (misordered > 0) warnings.push(gpsTrackMessages.gpsDroppedMisordered({ count: misordered }));
  return ascending;
}

function countSteps(fixes: Fix[], matches: (stepS: number, from: Fix, to: Fix) => boolean): number {
  let count = 0;
  for (let at = 1; at < fixes.length; at++) {
    if (matches(fixes[at].timeS - fixes[at - 1].timeS, fixes[at - 1], fixes[at])) count++;
  }
  return count;
}

/** Whether timestamps are whole seconds although most seconds hold several distinct positions. */
function isCoarse(fixes: Fix[]): boolean {
  if (countSteps(fixes, (stepS) => Math.abs(stepS - Math.round(stepS)) > 1e-4) > 0) return false;
  const ticks = countSteps(fixes, (stepS) => stepS > 0);
  const moves = countSteps(
    fixes,
    (stepS, from, to) => stepS === 0 && (from.latitude !== to.latitude || from.longitude !== to.longitude),
  );
  return ticks > 0 && moves >= Math.max(4, ticks * 0.8);
}

function spreadWithinTicks(fixes: Fix[]): void {
  const runs: Fix[][] = [];
  for (const [at, fix] of fixes.entries()) {
    if (at > 0 && fix.timeS === fixes[at - 1].timeS) runs[runs.length - 1].push(fix);
    else runs.push([fix]);
  }
  const tickS = median(runs.slice(1).map(([fix], at) => Math.abs(fix.timeS - runs[at][0].timeS)));
  const usual = median(runs.map(({ length }) => length));
  const roomsS = runs.map(([fix], at) => Math.min(tickS, Math.abs((runs[at + 1]?.[0].timeS ?? Infinity) - fix.timeS)));
  for (const [at, run] of runs.entries()) {
    // The log begins and ends part of the way through a tick.
    const slots = at === 0 || at === runs.length - 1 ? Math.max(usual, run.length) : run.length;
    const first = at === 0 ? slots - run.length : 0;
    for (const [slot, fix] of run.entries()) fix.timeS += ((first + slot) / slots) * roomsS[at];
  }
}

/** The longest increasing subsequence by time, so that one bad timestamp drops one point and not all after it. */
function longestIncreasing(fixes: Fix[]): Fix[] {
  const ends: number[] = [];
  const before = new Int32Array(fixes.length);
  for (const [at, { timeS }] of fixes.entries()) {
    let [low, high] = [0, ends.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (fixes[ends[middle]].timeS < timeS) low = middle + 1;
      else high = middle;
    }
    if (low < ends.length && fixes[ends[low]].timeS === timeS) continue;
    before[at] = ends[low - 1] ?? -1;
    ends[low] = at;
  }
  const kept = [];
  for (let at = ends[ends.length - 1]; at >= 0; at = before[at]) kept.push(fixes[at]);
  return kept.reverse();
}

function median(values: number[]): number {
  return Float64Array.from(values).sort()[values.length >> 1];
}
