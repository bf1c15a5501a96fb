import type { Silence } from "#engines/safety/recording/silences.ts";
import { keyAfter } from "#model/curves/segment.ts";
import { cmApart, type Path } from "./path.ts";

/** Queued packets arrive within this time after a dropout. */
const BACKLOG_S = 1;
/** A step that exceeds the speed limit by this distance is a jump, not jitter. */
const LEAP_CM = 100;

/**
 * Drops the stale positions that arrive after a dropout, up to the last jump to a fresh one. Use it only for a drone
 * without speed findings: the recording's check skips the same samples.
 */
export function withoutLateBacklog(path: Path, dropouts: readonly Silence[], maxSpeedMps: number): Path {
  if (dropouts.length === 0) return path;
  const { timesS, positionsCm } = path;
  const isKept = new Uint8Array(timesS.length).fill(1);
  for (const { startS, endS } of dropouts) {
    const first = keyAfter(timesS, 0, timesS.length, (startS + endS) / 2);
    for (let at = first + 1; timesS[at] <= endS + BACKLOG_S; at++) {
      const mostCm = maxSpeedMps * 100 * (timesS[at] - timesS[at - 1]) + LEAP_CM;
      if (cmApart(positionsCm, at, positionsCm, at - 1) > mostCm) isKept.fill(0, first, at);
    }
  }
  return {
    timesS: timesS.filter((_, at) => isKept[at]),
    positionsCm: positionsCm.filter((_, at) => isKept[Math.floor(at / 3)]),
  };
}
