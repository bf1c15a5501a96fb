// Answers with the JSON of a `CheckResult`, so that no finding becomes an object on the thread that plays shows.
import { workerData } from "node:worker_threads";
import type { CheckResult } from "../../../lib/api/check-schemas.ts";
import { checksumOfCurves, checksumOfFile } from "../../../lib/safety/checksum.ts";
import { checkCurves } from "../../../lib/safety/curves/check-curves.ts";
import type { Limits } from "../../../lib/safety/limits.ts";
import { checkRecording } from "../../../lib/safety/recording/check-recording.ts";
import type { RecordedPlan } from "../../../lib/safety/recording/plan-comparison.ts";
import { lowerPriority } from "../../../lib/service/priority.ts";
import { answerWith } from "../../../lib/service/thread-task.ts";
import type { Motion } from "../../../lib/shows/placement.ts";
import { type ShowParcel, showIn } from "./show-parcel.ts";

export interface CheckOrder {
  about: Omit<CheckResult["show"], "checksum">;
  limits: Limits;
  maxFindings: number;
  /** Known before the check. */
  warnings: string[];
  flight: { motion: Motion } | { path: string; plan: Omit<RecordedPlan, "show"> | undefined };
}

/** The parcel has the curves that are checked, or those of a recording's plan. */
const { about, limits, maxFindings, warnings, flight, parcel }: CheckOrder & { parcel: ShowParcel } = workerData;

async function check(onProgress: (share: number) => void): Promise<CheckResult> {
  const options = { limits, maxFindings, onProgress };
  if ("path" in flight) {
    const plan = flight.plan && { ...flight.plan, show: showIn(parcel) };
    const checked = await checkRecording(flight.path, { ...options, plan });
    return { ...checked, show: { ...about, checksum: await checksumOfFile(flight.path) } };
  }
  const show = showIn(parcel);
  const checked = await checkCurves(show, { ...options, motion: flight.motion });
  checked.warnings.push(...warnings);
  return { ...checked, show: { ...about, checksum: checksumOfCurves(show, flight.motion) }, comparison: null };
}

lowerPriority("longTask");
await answerWith(
  async (onProgress) => new TextEncoder().encode(JSON.stringify(await check(onProgress))),
  ({ buffer }) => [buffer],
);
