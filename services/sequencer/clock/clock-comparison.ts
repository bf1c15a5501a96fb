// Whether the fleet's clock and house timecode agree.
import { type ClockReading, timeOf } from "./clock-follower.ts";
import type { FleetReading } from "./fleet-source.ts";

/** Shows start at a round time, such as 21:30 or 21:45: one of the day's steps of five minutes. */
const ROUND_STARTS_PER_DAY = 24 * 12;
/** A mismatch ends only at this share of the tolerance, so that one near the limit does not come and go. */
const CLEARS_AT_SHARE = 0.8;

export interface Comparison {
  /** Each is unset while it is silent. */
  fleet: FleetReading | undefined;
  timecode: ClockReading | undefined;
  /** The timecode of the show's start. Unset means the round time that fits best. */
  startS: number | undefined;
  durationS: number;
  toleranceS: number;
  wasMismatched: boolean;
}

/** How far the fleet is ahead of timecode, and the start that this goes by. Unset unless it is surely too far. */
export function mismatchOf(comparison: Comparison, nowMs: number): { aheadS: number; startS: number } | undefined {
  const { fleet, timecode, durationS, toleranceS, wasMismatched } = comparison;
  if (!fleet || !timecode?.periodS) return undefined;
  const fleetS = timeOf(fleet, nowMs);
  const stepS = timecode.periodS / ROUND_STARTS_PER_DAY;
  const steps = Math.round(timeOf(timecode, nowMs, -fleetS, timecode.periodS / 2) / stepS) % ROUND_STARTS_PER_DAY;
  const startS = comparison.startS ?? steps * stepS;
  const houseS = timeOf(timecode, nowMs, -startS, fleetS);

  // A desk may be parked until the start, and go on to other things after the end.
  const isInShow = (isRunning: boolean, timeS: number): boolean => isRunning && timeS > 0 && timeS < durationS;
  const areBothCounting = fleet.isRunning && timecode.isRunning && fleetS <= 0;
  const isFlying = isInShow(fleet.isRunning, fleetS);
  const isPlaying = isInShow(timecode.isRunning, houseS) && fleetS < durationS;
  if (!areBothCounting && !isFlying && !isPlaying) return undefined;

  const aheadS = fleetS - houseS;
  const leastApartS = Math.max(aheadS - fleet.doubtS.less, -aheadS - fleet.doubtS.more);
  return leastApartS > toleranceS * (wasMismatched ? CLEARS_AT_SHARE : 1) ? { aheadS, startS } : undefined;
}
