import type { CheckResult, Dropout } from "../../api/check-schemas.ts";
import { durationSOf } from "../../recording/format.ts";
import { indexOfRecording } from "../../recording/read-frames.ts";
import { FINDING_CAPS, type Limits } from "../limits.ts";
import { CheckCollector } from "../results/check-collector.ts";
import { rounded } from "../results/gauge.ts";
import { withoutBacklog } from "./bursts.ts";
import { FrameFindings } from "./frame-findings.ts";
import { Glider } from "./glider.ts";
import { PlanComparison, type RecordedPlan } from "./plan-comparison.ts";
import { LONGEST_UPDATE_S, type RowFrame, rowFrames } from "./row-frames.ts";
import { type Silence, SilenceFinder, silencer } from "./silences.ts";

/** Of the work: the first reading, which finds where drones fell silent. */
const SURVEY_SHARE = 0.15;

export interface RecordingCheckOptions {
  limits: Limits;
  maxFindings?: number | undefined;
  /** Is told a share from 0 to 1. */
  onProgress?: ((share: number) => void) | undefined;
  plan?: RecordedPlan | undefined;
}

export type RecordingCheck = Omit<CheckResult, "show">;

/** A file that cannot be read is a `RequestFailure` that names it. */
export async function checkRecording(path: string, options: RecordingCheckOptions): Promise<RecordingCheck> {
  const { limits, maxFindings, onProgress, plan } = options;
  const index = await indexOfRecording(path);
  const { ids, warnings } = index.contents;
  const durationS = durationSOf(index);
  const shareAt = (timeS: number): number => (durationS > 0 ? timeS / durationS : 1);
  const frames = (): AsyncIterable<RowFrame> => withoutBacklog(rowFrames(path, index), ids.length);

  const finder = new SilenceFinder(ids.length, limits.maxAccelerationMps2);
  for await (const frame of frames()) {
    finder.add(frame);
    onProgress?.(SURVEY_SHARE * shareAt(frame.timeS));
  }
  const silences = finder.finish();

  const collector = new CheckCollector({ limits, durationS, maxFindings, joinS: LONGEST_UPDATE_S });
  const comparison = plan && new PlanComparison(plan, ids, durationS);
  const glider = new Glider(ids.length);
  const findings = new FrameFindings(ids, limits, collector, glider.cadences);
  const check = (frame: RowFrame): void => {
    findings.add(frame);
    comparison?.add(frame);
    onProgress?.(SURVEY_SHARE + (1 - SURVEY_SHARE) * shareAt(frame.timeS));
  };
  const silence = silencer(silences);
  for await (const frame of frames()) glider.add(silence(frame)).forEach(check);
  glider.flush().forEach(check);
  findings.finish();

  for (const warning of [...warnings, ...(comparison?.warnings() ?? [])]) collector.warn(warning);
  if (ids.length === 0) collector.leaveUnchecked("There is no drone to check.");
  const dropouts = silences.filter(({ isDropout }) => isDropout);
  if (dropouts.length > 0) collector.warn("Drones are not checked while they have dropped out.");
  const listed = dropouts.slice(0, FINDING_CAPS.droneIds).map((dropout) => dropoutOf(dropout, ids));
  return { ...collector.finish(listed, dropouts.length), comparison: comparison?.finish() ?? null };
}

function dropoutOf({ row, startS, endS }: Silence, ids: Uint16Array): Dropout {
  return { droneId: ids[row], startS: rounded(startS), endS: Number.isFinite(endS) ? rounded(endS) : null };
}
