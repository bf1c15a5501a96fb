import { generalMessages } from "#contract/messages/general.ts";
import { gpsTrackMessages } from "#contract/messages/gps-tracks.ts";
import type { CodedMessage } from "#core/errors/coded-message.ts";
import { type Fix, stepM } from "./fixes.ts";

/** A step is a jump if it exceeds `least` (m/s, or metres without times) and is `times` as large as those around it. */
const JUMP = { timed: { least: 50, times: 8 }, untimed: { least: 2000, times: 100 } };
/** A spike leaves the path by over `leastM`, and `times` the steps beside it, and turns back harder than any aircraft can. */
const SPIKE = { leastM: 10, times: 2, accelerationMps2: 300 };
const STEPS_AROUND = 10;
const LISTED_OUTLIERS = 10;
/** Up to this many fixes in a row, or this share of a timed track, may be outliers. More are a part of the flight. */
const MOST_OUTLIERS = { count: 3, share: 0.25 };
/** A mission of fewer waypoints may have legs of any length. */
const FEWEST_UNTIMED = 8;

/**
 * Drops the fixes that the aircraft cannot have reached, and warns of a jump that remains. The longest stretch without
 * a jump is trusted, so the first fix may be the outlier. `numberOf` gives a fix's place in the file, from 1.
 */
export function withoutOutliers(
  fixes: Fix[],
  isTimed: boolean,
  numberOf: (fix: Fix) => number,
  warnings: CodedMessage[],
): Fix[] {
  if (!isTimed && fixes.length < FEWEST_UNTIMED) return fixes;
  const { least, times } = isTimed ? JUMP.timed : JUMP.untimed;
  // Logs repeat a 1 Hz position at a higher rate, so each step counts as lasting at least a second.
  const pace = (from: number, to: number): number =>
    stepM(fixes[from], fixes[to]) / (isTimed ? Math.max(1, Math.abs(fixes[to].timeS - fixes[from].timeS)) : 1);
  const paces = new Float64Array(fixes.length - 1).map((_, at) => pace(at, at + 1));
  // A parked aircraft repeats one position, so a step is compared with the nearest steps that moved.
  const moves = paces.filter(Boolean);
  const movesBefore = new Uint32Array(fixes.length);
  for (let at = 1; at < fixes.length; at++) movesBefore[at] = movesBefore[at - 1] + (paces[at - 1] ? 1 : 0);
  /** After repeating a stale position, a receiver covers the missed distance in one step. That is no jump. */
  const catchesUp = (from: number, to: number): boolean => {
    if (!(moves[movesBefore[from] - 1] <= least && moves[movesBefore[to]] <= least)) return false;
    return pace(movesBefore.lastIndexOf(movesBefore[from] - 1, from) + 1, to) <= least;
  };
  const isJump = (from: number, to: number): boolean => {
    const own = pace(from, to);
    if (own <= least) return false;
    if (Math.abs(to - from) === 1 && catchesUp(Math.min(from, to), Math.max(from, to))) return false;
    const around = moves.slice(Math.max(0, movesBefore[from] - STEPS_AROUND), movesBefore[from] + STEPS_AROUND);
    return own > times * around.sort()[(around.length - 1) >> 2];
  };

  const stretches = [{ first: 0, last: 0 }];
  for (let at = 1; at < fixes.length; at++) {
    if (isJump(at - 1, at)) stretches.push({ first: at, last: at });
    else stretches[stretches.length - 1].last = at;
  }

  const mostOutliers = Math.max(MOST_OUTLIERS.count, isTimed ? fixes.length * MOST_OUTLIERS.share : 0);
  const longest = stretches.reduce((best, each) => (each.last - each.first > best.last - best.first ? each : best));
  const isOutlier = isTimed ? spikesOf(fixes) : new Uint8Array(fixes.length);
  const jumps: number[] = [];
  for (const way of [1, -1]) {
    const [near, far] = way > 0 ? (["first", "last"] as const) : (["last", "first"] as const);
    const dropBetween = (a: number, b: number) => isOutlier.fill(1, Math.min(a, b) + 1, Math.max(a, b));
    let trusted = longest[far];
    for (let at = stretches.indexOf(longest) + way; stretches[at]; at += way) {
      const stretch = stretches[at];
      if (!isJump(trusted, stretch[near])) dropBetween(trusted, stretch[near]);
      else if (Math.abs(stretch[far] - trusted) > mostOutliers) jumps.push(Math.max(trusted, trusted + way));
      else continue;
      trusted = stretch[far];
    }
    dropBetween(trusted, way > 0 ? fixes.length : -1);
  }

  const outliers = fixes.filter((_, at) => isOutlier[at]);
  if (outliers.length > 0) {
    const first = outliers
      .slice(0, LISTED_OUTLIERS)
      .map((fix) => gpsTrackMessages.gpsPointNumber({ point: numberOf(fix) }));
    const unlisted = outliers.length - first.length;
    const points = unlisted > 0 ? generalMessages.andMore({ first, count: unlisted }) : first;
    warnings.push(gpsTrackMessages.gpsDroppedOutliers({ count: outliers.length, points }));
  }
  if (jumps.length > 0) {
    const at = jumps.reduce((a, b) => Math.min(a, b));
    const metres = Math.round(stepM(fixes[at - 1], fixes[at]));
    warnings.push(gpsTrackMessages.gpsPositionJumps({ metres, point: numberOf(fixes[at]) }));
  }
  return fixes.filter((_, at) => !isOutlier[at]);
}

/** Marks the fixes that go out and back within a fraction of a second, too short a way to count as a jump. */
function spikesOf(fixes: Fix[]): Uint8Array {
  const isSpike = new Uint8Array(fixes.length);
  const apartM = (from: number, to: number): number => (fixes[from] && fixes[to] ? stepM(fixes[from], fixes[to]) : 0);
  for (let before = 0; before < fixes.length - 2; before++) {
    const outM = apartM(before, before + 1);
    if (outM <= SPIKE.leastM) continue;
    for (let after = before + 2; after <= before + 1 + MOST_OUTLIERS.count && after < fixes.length; after++) {
      const offM = Math.min(outM, apartM(after - 1, after));
      const besideM = Math.max(apartM(before - 1, before), apartM(before, after), apartM(after, after + 1));
      const halfS = (fixes[after].timeS - fixes[before].timeS) / 2;
      const flyableM = (SPIKE.accelerationMps2 * halfS ** 2) / 2;
      if (!(offM > Math.max(SPIKE.leastM, SPIKE.times * besideM, flyableM))) continue;
      isSpike.fill(1, before + 1, after);
      before = after - 1;
      break;
    }
  }
  return isSpike;
}
