import type { Fix, RawGpsTrack } from "./fixes.ts";

/** No aircraft climbs from exactly 0 so fast. Above take-off, 0 is a likely height, and more proof is needed. */
const FASTEST_CLIMB_MPS = { seaLevel: 12, ground: 40 };
/** A step from 0 to more than this above sea level is the site's elevation arriving, however slowly. */
const HIGHEST_STEP_M = 300;
/** A climb that goes on at over this share of its first step is real. */
const STEADY_SHARE = 1 / 3;

/** A receiver that has no height yet, or has lost it, reports 0. Makes those heights NaN, and gives their count. */
export function clearZeroHeights(fixes: Fix[], base: RawGpsTrack["altitudeBase"], isTimed: boolean): number {
  const climbMps = (from: Fix, to: Fix): number =>
    Math.abs(to.altitudeM - from.altitudeM) / (isTimed ? Math.max(1, Math.abs(to.timeS - from.timeS)) : 1);
  const known = fixes.filter(({ altitudeM }) => !Number.isNaN(altitudeM));
  const isLeap = (zero: number, way: number): boolean => {
    const [from, to, next] = [known[zero], known[zero + way], known[zero + 2 * way]];
    if (!to) return true;
    if (next?.altitudeM && climbMps(to, next) > climbMps(from, to) * STEADY_SHARE) return false;
    if (base === "seaLevel" && Math.abs(to.altitudeM) > HIGHEST_STEP_M) return true;
    return isTimed && climbMps(from, to) > FASTEST_CLIMB_MPS[base];
  };
  const missing: Fix[][] = [];
  for (let first = 0; first < known.length; first++) {
    if (known[first].altitudeM !== 0) continue;
    let last = first;
    while (known[last + 1]?.altitudeM === 0) last++;
    const isAll = last - first + 1 === known.length;
    if (!isAll && isLeap(first, -1) && isLeap(last, 1)) missing.push(known.slice(first, last + 1));
    first = last;
  }
  const cleared = missing.flat();
  for (const fix of cleared) fix.altitudeM = Number.NaN;
  return cleared.length;
}
