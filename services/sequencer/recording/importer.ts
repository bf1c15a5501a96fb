import { rename, rm } from "node:fs/promises";
import { dirname } from "node:path";
import { Worker } from "node:worker_threads";
import { RequestFailure } from "../../../lib/bus/failure.ts";
import type { RecordingFileKind } from "../../../lib/recording/import/import-recording.ts";
import { syncFolder, UNFINISHED_SUFFIX } from "../../../lib/storage/atomic-file.ts";
import type { ImportAnswer, Imported, ImportSetup } from "./import-thread.ts";

export interface RecordingImport {
  /** For a log. An MCAP file brings its own. */
  name: string;
  /** What messages call the file; `name` unless given. */
  filename?: string | undefined;
  firstId?: number | undefined;
  signal?: AbortSignal | undefined;
  /** From 0 to 1. */
  onProgress?: (share: number) => void;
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
    signal?.throwIfAborted();
    const imported = await inThread({ kind, path, filename, outPath, name, firstId, createdAtMs: Date.now() }, request);
    signal?.throwIfAborted();
    await rename(outPath, finalPath);
    await syncFolder(dirname(finalPath));
    return imported;
  } catch (error) {
    // The thread makes its file atomically too, and may have been stopped at that.
    const leftovers = [outPath + UNFINISHED_SUFFIX, outPath, finalPath];
    await Promise.allSettled(leftovers.map((leftover) => rm(leftover, { force: true })));
    throw error;
  }
}

async function inThread(setup: ImportSetup, { signal, onProgress }: RecordingImport): Promise<Imported> {
  const thread = new Worker(new URL("./import-thread.js", import.meta.url), { workerData: setup });
  try {
    return await new Promise((resolve, reject) => {
      signal?.addEventListener("abort", () => reject(signal.reason), { once: true });
      thread.on("error", reject);
      thread.on("message", (answer: ImportAnswer) => {
        if (answer.kind === "progress") onProgress?.(answer.share);
        else if (answer.kind === "done") resolve(answer.imported);
        else reject(new RequestFailure(answer.status, answer.detail));
      });
    });
  } finally {
    await thread.terminate();
  }
}
