import { fittedName } from "#contract/api/fitted-name.ts";
import type { ImportOptions } from "#contract/api/import-schemas.ts";
import { openFileSet } from "#formats/files/open-file-set.ts";
import { isRecordingFormat, recognise } from "#formats/import/detect-format.ts";
import type { RecordingFileKind } from "#formats/recording/import/import-recording.ts";
import { arrayMemoryCheck } from "#runtime/threads/memory-limit.ts";
import { exposeTask } from "#runtime/threads/thread-task.ts";
import type { WrittenShow } from "../curve-store/show-folder.ts";
import { storeForeignShow, storeOwnShow } from "./store-import.ts";

export interface ImportOrder {
  /** Of the uploaded file. */
  path: string;
  logPath: string;
  options: ImportOptions;
}

/** The file is a recording. Nothing has been written. */
export interface FoundRecording {
  recording: RecordingFileKind;
  name: string;
}

export const importTask = exposeTask(
  async ({ path, logPath, options }: ImportOrder, report): Promise<WrittenShow | FoundRecording> => {
    const checkMemory = arrayMemoryCheck();
    const onProgress = (share: number): void => {
      checkMemory();
      report(share);
    };
    const fileSet = await openFileSet([path], options.filename, options.encoding);
    const format = await recognise(fileSet);
    if (isRecordingFormat(format)) return { recording: format, name: fittedName(fileSet.name) ?? format };
    const storing = { logPath, options, onProgress };
    return format === "json" ? storeOwnShow(fileSet, storing) : storeForeignShow(format, fileSet, storing);
  },
);
