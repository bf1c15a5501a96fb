// Reads and rewrites a finished recording's setup, off the playback thread.

import { transfer } from "comlink";
import { isSystemError } from "#core/errors/caught.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import { unreadable } from "#formats/recording/format.ts";
import { readCopyOfPlan, readPeriods } from "#formats/recording/setup/read-setup.ts";
import { copyWithPlan, type NewPlan } from "#formats/recording/setup/replace-plan.ts";
import { exposeCalls } from "#runtime/threads/thread.ts";
import { storeFailed } from "../library/refusals.ts";
import { type RecordingStats, statsOf } from "../recorder/recording-stats.ts";

async function replacePlan(path: string, outPath: string, plan: NewPlan | null): Promise<RecordingStats> {
  try {
    const index = await copyWithPlan(path, outPath, plan);
    return statsOf(index, index.fileBytes);
  } catch (error) {
    if (error instanceof RequestFailure) throw error;
    throw isSystemError(error) ? storeFailed(outPath, error) : unreadable(path, error);
  }
}

export const setupCalls = exposeCalls({
  readPeriods,
  replacePlan,
  async readCopyOfPlan(path: string, name: string) {
    const copy = await readCopyOfPlan(path, name);
    return transfer(copy, copy.tracks.flat());
  },
});
