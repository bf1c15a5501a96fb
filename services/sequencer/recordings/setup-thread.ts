// Reads and rewrites a finished recording's setup and attached logs, off the playback thread.

import { transfer } from "comlink";
import { isSystemError } from "#core/errors/caught.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import { copyWithLog, describeLog, type LogFile } from "#formats/recording/attached-logs/attached-log.ts";
import { unreadable } from "#formats/recording/format.ts";
import type { FileIndex } from "#formats/recording/read-index.ts";
import { readCopyOfPlan, readPeriods } from "#formats/recording/setup/read-setup.ts";
import { copyWithPlan, type NewPlan } from "#formats/recording/setup/replace-plan.ts";
import { exposeCalls } from "#runtime/threads/thread.ts";
import { storeFailed } from "../library/refusals.ts";
import { type RecordingStats, statsOf } from "../recorder/recording-stats.ts";

async function copied(path: string, outPath: string, copy: Promise<FileIndex>): Promise<RecordingStats> {
  try {
    const index = await copy;
    return statsOf(index, index.fileBytes);
  } catch (error) {
    if (error instanceof RequestFailure) throw error;
    throw isSystemError(error) ? storeFailed(outPath, error) : unreadable(path, error);
  }
}

export const setupCalls = exposeCalls({
  readPeriods,
  describeLog: (path: string, droneId: number) =>
    describeLog(path, droneId).catch((error: unknown) => Promise.reject(unreadable(path, error))),
  replacePlan: (path: string, outPath: string, plan: NewPlan | null) =>
    copied(path, outPath, copyWithPlan(path, outPath, plan)),
  replaceLog: (path: string, outPath: string, droneId: number, log: LogFile | null) =>
    copied(path, outPath, copyWithLog(path, outPath, droneId, log)),
  async readCopyOfPlan(path: string, name: string) {
    const copy = await readCopyOfPlan(path, name);
    return transfer(copy, copy.tracks.flat());
  },
});
