// A flight's setup: the anchor, limits, terrain and plan as they were while it was recorded.
import type { Slot } from "#contract/api/safety-schemas.ts";
import type { Limits } from "#contract/limits/safety-limits.ts";
import type { GeoPoint } from "#core/geo/stage-projection.ts";
import type { CurveShow } from "#model/curves/section-pack.ts";
import type { ClockMark } from "#model/shows/clock-marks.ts";
import type { Motion } from "#model/shows/placement.ts";
import type { HeightField } from "#model/terrain/height-field.ts";

/** A stretch of a recording with one anchor and one set of limits. It lasts until the next. */
export interface Period {
  fromS: number;
  anchor: GeoPoint | undefined;
  /** Those in force, their fences placed by that anchor. Unset if the file does not know them. */
  limits: Limits | undefined;
  /** For how much of it the plan's clock ran. */
  planRunS?: number;
}

/** The show that a recording flew, as it was then. */
export interface RecordedPlan {
  /** That show may have been changed or deleted since, or be on another stage. */
  showId: string;
  /** The attachment that holds it, once it is in a file. */
  copy?: string;
  show: CurveShow;
  motion: Motion;
  marks: ClockMark[];
  slots: Slot[];
  maxDeviationM: number;
}

export interface FlightSetup {
  /** At least one, and the first from 0. */
  periods: Period[];
  terrain: HeightField | undefined;
  plan: RecordedPlan | undefined;
}

/** The period that represents the flight: the one in which the plan ran longest, or else the longest. */
export function mainPeriod(periods: readonly Period[], durationS: number): Period {
  const hasRun = periods.some(({ planRunS = 0 }) => planRunS > 0);
  const weightOf = (at: number): number =>
    hasRun ? (periods[at].planRunS ?? 0) : (periods.at(at + 1)?.fromS ?? durationS) - periods[at].fromS;
  let best = 0;
  for (const at of periods.keys()) if (weightOf(at) >= weightOf(best)) best = at;
  return periods[best];
}
