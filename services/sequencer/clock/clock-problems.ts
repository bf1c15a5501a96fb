import { formatTimecode, type TimecodeRate, timecodeAt } from "#core/time/timecode.ts";
import type { ServiceContext } from "#runtime/service/service.ts";
import { mismatchOf } from "./clock-comparison.ts";
import type { ClockReading, ClockSource } from "./clock-follower.ts";
import type { FleetSource } from "./fleet-source.ts";

/** A new start time takes a moment to reach every aircraft, and a clock that jumps takes one to settle. */
const LASTS_MS = 2500;

/** Timecode, as a clock to follow and to compare the fleet's with. */
export interface HouseTimecode extends ClockSource {
  /** Unset while it is silent. `startS` is from the settings. */
  forComparison(): { reading: ClockReading; rate: TimecodeRate; toleranceS: number; startS?: number } | undefined;
}

/** Raises a problem when aircraft disagree about the start, or the fleet with timecode, for more than a moment. */
export class ClockProblems {
  readonly #problems: ServiceContext["problems"];
  readonly #fleet: FleetSource;
  readonly #timecode: HouseTimecode;
  #differingSinceMs: number | undefined;
  #mismatchedSinceMs: number | undefined;

  constructor(problems: ServiceContext["problems"], fleet: FleetSource, timecode: HouseTimecode) {
    this.#problems = problems;
    this.#fleet = fleet;
    this.#timecode = timecode;
  }

  reviewStartTimes(nowMs: number): void {
    const droneIds = this.#fleet.start(nowMs)?.differingIds ?? [];
    this.#differingSinceMs = droneIds.length > 0 ? (this.#differingSinceMs ?? nowMs) : undefined;
    const count = hasLasted(this.#differingSinceMs, nowMs) ? droneIds.length : 0;
    this.#problems.report("startTimesDiffer", { count, droneIds: Uint16Array.from(droneIds), params: {} });
  }

  /**
   * `show` is unset while neither clock is followed. Its `startS` is the timecode at which it starts, or did when it
   * last followed timecode.
   */
  reviewTimecode(
    show: { durationS: number; followsTimecode: boolean; startS: number | undefined } | undefined,
    nowMs: number,
  ): void {
    const house = this.#timecode.forComparison();
    const mismatch =
      show &&
      house &&
      mismatchOf(
        {
          fleet: this.#fleet.reading,
          timecode: house.reading,
          startS: show.followsTimecode ? show.startS : (house.startS ?? show.startS),
          durationS: show.durationS,
          toleranceS: house.toleranceS,
          wasMismatched: hasLasted(this.#mismatchedSinceMs, nowMs),
        },
        nowMs,
      );
    this.#mismatchedSinceMs = mismatch && (this.#mismatchedSinceMs ?? nowMs);
    const aheadS = mismatch && hasLasted(this.#mismatchedSinceMs, nowMs) ? mismatch.aheadS : 0;
    const start = mismatch && house ? formatTimecode(timecodeAt(mismatch.startS, house.rate)) : "";
    const params = { byS: Math.abs(aheadS).toFixed(1), start };
    this.#problems.report("fleetAheadOfTimecode", { count: Number(aheadS > 0), params });
    this.#problems.report("fleetBehindTimecode", { count: Number(aheadS < 0), params });
  }
}

function hasLasted(sinceMs: number | undefined, nowMs: number): boolean {
  return sinceMs !== undefined && nowMs - sinceMs >= LASTS_MS;
}
