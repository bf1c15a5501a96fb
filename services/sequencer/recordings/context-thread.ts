// Reads and rewrites a finished recording's context, off the playback thread.

import { transfer } from "comlink";
import { runtimeMessages } from "#contract/messages/runtime.ts";
import { isSystemError, reasonOf } from "#core/errors/caught.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import { unreadable } from "#formats/recording/open-recording.ts";
import { readCopyOfPlan, readPeriods } from "#formats/recording/setup/read-setup.ts";
import { copyWithPlan, type NewPlan } from "#formats/recording/setup/replace-plan.ts";
import { exposeCalls } from "#runtime/threads/thread.ts";
import { type RecordingStats, statsOf } from "../recorder/recording-stats.ts";

async function replacePlan(path: string, outPath: string, plan: NewPlan | null): Promise<RecordingStats> {
  try {
    const index = await copyWithPlan(path, outPath, plan);
    return statsOf(index, index.fileBytes);
  } catch (error) {
    if (error instanceof RequestFailure) throw error;
    if (!isSystemError(error)) throw unreadable(path, error);
    const params = { file: outPath, reason: reasonOf(error) };
    throw new RequestFailure(507, runtimeMessages.storeFailed(params));
  }
}

export const contextCalls = exposeCalls({
  readPeriods,
  replacePlan,
  async readCopyOfPlan(path: string, name: string) {
    const copy = await readCopyOfPlan(path, name);
    return transfer(copy, copy.tracks.flat());
  },
});
