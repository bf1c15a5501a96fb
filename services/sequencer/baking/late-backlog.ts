import type { Silence } from "#engines/safety/recording/silences.ts";
import { keyAfter } from "#model/curves/segment.ts";
import type { Path } from "./path.ts";
import { cmApart } from "./path.ts";

/** A busy machine has worked off its backlog this long after a dropout. */
const BACKLOG_S = 1;
/** A step that is this much longer than the limit allows is no jitter. */
const LEAP_CM = 100;

/**
 * After a dropout, old positions come first, and the drone then leaps to a fresh one. This leaves out those before the
 * last leap. It is only for a drone in whose speed the recording's check, which passes over that time, found no fault.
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
