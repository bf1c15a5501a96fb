import { isSystemError } from "#core/errors/caught.ts";
import { openFileSet } from "#formats/files/open-file-set.ts";
import { importRecording, type RecordingFileKind } from "#formats/recording/import/import-recording.ts";
import type { ImportTask } from "#formats/recording/import/import-task.ts";
import { recoverRecording } from "#formats/recording/recover.ts";
import { arrayMemoryCheck } from "#runtime/threads/memory-limit.ts";
import { exposeTask } from "#runtime/threads/thread-task.ts";
import { storeFailed } from "../library/refusals.ts";
import { type RecordingStats, statsOf } from "../recorder/recording-stats.ts";

export interface ImportSetup extends Omit<ImportTask, "entry" | "progress"> {
  kind: RecordingFileKind;
  path: string;
  filename: string;
}
export interface Imported {
  name: string;
  createdAtMs: number;
  stats: RecordingStats;
}

export const importTask = exposeTask(
  async ({ kind, path, filename, ...task }: ImportSetup, report): Promise<Imported> => {
    const checkMemory = arrayMemoryCheck();
    const progress = (share: number): void => {
      checkMemory();
      report(share);
    };
    try {
      const fileSet = await openFileSet([path], filename);
      await importRecording(fileSet, kind, { ...task, progress });
      const index = await recoverRecording(task.outPath);
      const { name, createdAtMs } = index.contents;
      return { name, createdAtMs, stats: statsOf(index, index.fileBytes) };
    } catch (error) {
      throw isSystemError(error) ? storeFailed(task.outPath, error) : error;
    }
  },
);
