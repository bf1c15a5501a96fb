// Answers with the JSON of a `CheckResult`, so that no finding becomes an object on the thread that plays shows.
import { workerData } from "node:worker_threads";
import type { CheckResult } from "../../../lib/api/check-schemas.ts";
import { readFlightContext } from "../../../lib/recording/context/read-context.ts";
import { checksumOfCurves, checksumOfFile } from "../../../lib/safety/checksum.ts";
import { checkCurves } from "../../../lib/safety/curves/check-curves.ts";
import type { Limits } from "../../../lib/safety/limits.ts";
import { checkRecording } from "../../../lib/safety/recording/check-recording.ts";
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
  /** A recording's `edition` is part of the key of its kept result. */
  flight: { motion: Motion } | { path: string; edition: number };
}

/** The parcel has the curves that are checked. */
const { about, limits, maxFindings, warnings, flight, parcel }: CheckOrder & { parcel: ShowParcel } = workerData;

async function check(onProgress: (share: number) => void): Promise<CheckResult> {
  const options = { limits, maxFindings, onProgress };
  if ("path" in flight) {
    const { plan } = await readFlightContext(flight.path);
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
