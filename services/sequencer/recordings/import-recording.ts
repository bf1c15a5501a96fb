import { dirname } from "node:path";
import type { RecordingFileKind } from "#formats/recording/import/import-recording.ts";
import { syncFolder, UNFINISHED_SUFFIX } from "#runtime/storage/atomic-file.ts";
import { discard } from "#runtime/storage/discard.ts";
import { renamePatiently } from "#runtime/storage/rename.ts";
import { type OnProgress, runInThread } from "#runtime/threads/thread-task.ts";
import type { Imported, ImportSetup, importTask } from "./import-thread.ts";

const THREAD = new URL("./import-thread.js", import.meta.url);

export interface RecordingImport {
  /** For a log. An MCAP file brings its own. */
  name: string;
  /** The file's name in messages. Defaults to `name`. */
  filename?: string | undefined;
  firstId?: number | undefined;
  signal: AbortSignal;
  onProgress: OnProgress;
}

/** Imports in a thread of its own. The recording appears at `finalPath` whole, or not at all. */
export async function runImport(
  kind: RecordingFileKind,
  path: string,
  finalPath: string,
  request: RecordingImport,
): Promise<Imported> {
  const { name, filename = name, firstId, signal } = request;
  const outPath = finalPath + UNFINISHED_SUFFIX;
  try {
    const setup: ImportSetup = { kind, path, filename, outPath, name, firstId, createdAtMs: Date.now() };
    const imported = await runInThread<typeof importTask>(THREAD, setup, request);
    signal.throwIfAborted();
    await renamePatiently(outPath, finalPath);
    await syncFolder(dirname(finalPath));
    return imported;
  } catch (error) {
    // The thread may have been stopped while writing its own temporary file.
    const leftovers = [outPath + UNFINISHED_SUFFIX, outPath, finalPath];
    await Promise.all(leftovers.map(discard));
    throw error;
  }
}
