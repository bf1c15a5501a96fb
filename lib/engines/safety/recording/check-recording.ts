import { isDeepStrictEqual } from "node:util";
import type { CheckResult, Dropout } from "#contract/api/check-schemas.ts";
import {
  changeLimits,
  DEFAULT_LIMITS,
  LIMIT_OF,
  type Limits,
  type LimitsChange,
} from "#contract/limits/safety-limits.ts";
import { checkMessages } from "#contract/messages/check.ts";
import { durationSOf } from "#formats/recording/format.ts";
import { indexOfRecording } from "#formats/recording/read-frames.ts";
import { mainPeriod, type Period } from "#formats/recording/setup/flight-setup.ts";
import { readFlightSetup } from "#formats/recording/setup/read-setup.ts";
import { placeFences } from "#model/fences/georeference.ts";
import { omissionsOfFences } from "#model/limits/file-limits.ts";
import { LONGEST_UPDATE_S } from "../frames/frame.ts";
import { Ground } from "../ground.ts";
import { CheckCollector, type CheckOptions } from "../results/check-collector.ts";
import { rounded } from "../results/worst-value-tracker.ts";
import { withoutBacklog } from "./bursts.ts";
import { FrameFindings } from "./frame-findings.ts";
import { PlanComparison } from "./plan-comparison.ts";
import { Repeats } from "./repeats.ts";
import { type RowFrame, rowFrames } from "./row-frames.ts";
import { silenceFiller } from "./silence-filler.ts";
import { type Silence, SilenceFinder } from "./silences.ts";

/** Of the work: the first reading, which finds where drones fell silent. */
const SURVEY_SHARE = 0.15;

export interface RecordingCheckOptions extends Omit<CheckOptions, "limits" | "terrain"> {
  /** In place of those of its main period. Whatever differs from them holds for the whole flight. */
  limits?: Limits | undefined;
  /** Is told where drones fell silent, by their rows in the recording. */
  onSilences?: (silences: readonly Silence[]) => void;
}

export type RecordingCheck = Omit<CheckResult, "show">;

/** Judges a recording by what its file holds. One that cannot be read is a `RequestFailure` that names it. */
export async function checkRecording(path: string, options: RecordingCheckOptions = {}): Promise<RecordingCheck> {
  const { onProgress } = options;
  const index = await indexOfRecording(path);
  const { ids, warnings, hasSampleTimes } = index.contents;
  const durationS = durationSOf(index);
  const context = await readFlightSetup(path, index);
  const own = mainPeriod(context.periods, durationS).limits;
  const { limits = own ?? DEFAULT_LIMITS } = options;
  const change = changeBetween(own, limits);
  const periods = context.periods.map((period) => ({ fromS: period.fromS, limits: limitsOf(period, limits, change) }));
  const ground = new Ground(context.terrain);
  const shareAt = (timeS: number): number => (durationS > 0 ? timeS / durationS : 1);
  const frames = (): AsyncIterable<RowFrame> => withoutBacklog(rowFrames(path, index), ids.length);

  const finder = new SilenceFinder({ ids, limits, ground, hasSampleTimes });
  for await (const frame of frames()) {
    finder.add(frame);
    onProgress?.(SURVEY_SHARE * shareAt(frame.timeS));
  }
  const silences = finder.finish();
  options.onSilences?.(silences);

  const omissions = [
    ...index.contents.omissions,
    ...(options.omissions ?? []),
    ...periods.flatMap((period) => omissionsOfFences(period.limits.fences)),
  ];
  const collector = new CheckCollector({
    ...options,
    limits,
    omissions,
    terrain: context.terrain,
    durationS,
    joinS: LONGEST_UPDATE_S,
  });
  const repeats = new Repeats(ids.length);
  const timing = repeats.jitterEstimator.columns;
  const findings = new FrameFindings(collector, { ids, limits, ground, silences, timing });
  const { aircraft, checker } = findings;
  const comparison = context.plan && new PlanComparison(context.plan, collector, { ids, durationS, ground, aircraft });
  const coming = [...periods];
  const check = (frame: RowFrame): void => {
    while (coming.length > 0 && coming[0].fromS <= frame.timeS) checker.setLimits(coming.splice(0, 1)[0].limits);
    findings.add(frame);
    comparison?.add(frame);
    onProgress?.(SURVEY_SHARE + (1 - SURVEY_SHARE) * shareAt(frame.timeS));
  };
  const fill = silenceFiller(silences);
  for await (const frame of frames()) for (const filled of fill(frame)) repeats.add(filled).forEach(check);
  repeats.flush().forEach(check);
  findings.finish();

  for (const warning of warnings) collector.warn(warning);
  if (own && Object.keys(change).length > 0) collector.warn(checkMessages.limitsChangedForCheck());
  if (ids.length === 0) collector.unchecked.add("noDrones");
  for (const { cause, row, startS, endS } of silences)
    if (cause) collector.unchecked.add(cause, [ids[row]], startS, endS);
  const compared = comparison?.finish() ?? null;
  const checked = collector.finish({
    floorM: checker.floorM,
    dropouts: silences.filter(({ isDropout }) => isDropout).map((dropout) => dropoutOf(dropout, ids)),
    exemptionOf(measure, timeS) {
      const then = periods.findLast(({ fromS }) => fromS <= timeS)?.limits ?? limits;
      return then[LIMIT_OF[measure]] === limits[LIMIT_OF[measure]] ? "timing" : "otherLimits";
    },
  });
  return { ...checked, comparison: compared };
}

function changeBetween(own: Limits | undefined, limits: Limits): LimitsChange {
  const isChanged = ([name, value]: [string, unknown]): boolean =>
    !isDeepStrictEqual(own?.[name as keyof Limits], value);
  return Object.fromEntries(Object.entries(limits).filter(isChanged));
}

/** Fences that were given later are placed by the anchor of that time too. */
function limitsOf({ limits: own, anchor }: Period, main: Limits, change: LimitsChange): Limits {
  const limits = changeLimits(own ?? main, change);
  return { ...limits, fences: placeFences(limits.fences, anchor) };
}

function dropoutOf({ row, startS, endS }: Silence, ids: Uint16Array): Dropout {
  return {
    droneId: ids[row],
    startS: rounded(Math.max(startS, 0)),
    endS: Number.isFinite(endS) ? rounded(endS) : null,
  };
}
