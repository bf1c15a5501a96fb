import type { ImportOptions } from "#contract/api/import-schemas.ts";
import { runInThread } from "#runtime/threads/thread-task.ts";
import type { WrittenShow } from "../curve-shelf/show-folder.ts";

export interface ImportOrder {
  /** Of the uploaded file. */
  path: string;
  logPath: string;
  options: ImportOptions;
}

/** A file that belongs on the shelf of recordings. Nothing has been written for it. */
export interface FoundRecording {
  recording: "tlog" | "mcap";
  name: string;
}

export type ImportOutcome = WrittenShow | FoundRecording;

/** The thread has ended by the time this settles, so its files can be removed. */
export function importInThread(
  order: ImportOrder,
  onProgress: (progress: number) => void,
  signal: AbortSignal,
): Promise<ImportOutcome> {
  const tooLarge = "Reading the file takes more memory than there is. Split the show.";
  return runInThread(new URL("./import-thread.js", import.meta.url), order, { onProgress, signal, tooLarge });
}
