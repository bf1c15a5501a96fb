import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { importOptions, tooLargeFile } from "#contract/api/import-schemas.ts";
import { parseRequest } from "#contract/api/parse-request.ts";
import { IMPORT_LIMITS } from "#contract/limits/import-limits.ts";
import { SHOW_LIMITS } from "#contract/limits/show-limits.ts";
import { libraryMessages } from "#contract/messages/library.ts";
import { Mutex } from "#core/time/mutex.ts";
import type { ShowSummary } from "#proto";
import type { FilePort } from "#runtime/service/file-port.ts";
import { limitedBody } from "#runtime/service/limited-body.ts";
import type { DataFolder } from "#runtime/storage/data-folder.ts";
import { discard } from "#runtime/storage/discard.ts";
import { runInThread } from "#runtime/threads/thread-task.ts";
import type { CurveStore } from "../curve-store/curve-store.ts";
import type { Jobs } from "../jobs/jobs.ts";
import { numberIn, summaryAnswer } from "../library/file-requests.ts";
import type { RecordingStore } from "../recordings/recording-store.ts";
import type { FoundRecording, ImportOrder, importTask } from "./import-thread.ts";

const THREAD = new URL("./import-thread.js", import.meta.url);

/** The upload's share of the progress bar. */
const UPLOAD_SHARE = 0.1;

interface Parts {
  curves: CurveStore;
  recordings: RecordingStore;
  jobs: Jobs;
  files: FilePort;
}

/** Aborts the creation of a show of curves when the file turns out to be a recording. */
class NotCurves extends Error {
  readonly found: FoundRecording;

  constructor(found: FoundRecording) {
    super("The file is a recording.");
    this.found = found;
  }
}

export function serveImporting(data: DataFolder, { curves, recordings, jobs, files }: Parts): void {
  // One import at a time, since each takes a core. Uploads run outside the lock.
  const mutex = new Mutex();

  async function storeFile(
    { path, options }: Omit<ImportOrder, "logPath">,
    onProgress: (share: number) => void,
    signal: AbortSignal,
  ): Promise<ShowSummary> {
    try {
      return await curves.addWritten(async (logPath) => {
        const tooLarge = libraryMessages.importOutOfMemory();
        const order = { path, logPath, options };
        const outcome = await runInThread<typeof importTask>(THREAD, order, { onProgress, signal, tooLarge });
        signal.throwIfAborted();
        if ("recording" in outcome) throw new NotCurves(outcome);
        return outcome;
      });
    } catch (error) {
      if (!(error instanceof NotCurves)) throw error;
      const { recording, name } = error.found;
      const { filename, firstId } = options;
      return recordings.importFile(recording, path, { name, filename, firstId, signal, onProgress });
    }
  }

  files.handle("import", async ({ query, body, signal }) => {
    const options = parseRequest(importOptions, Object.fromEntries(query));
    const statedBytes = numberIn(query, "bytes");
    const folder = curves.scratchPath();
    const path = join(folder, "upload");
    const summary = await jobs.run(
      "import",
      options.filename?.slice(0, SHOW_LIMITS.nameLength) ?? "",
      async (report) => {
        const chunks = limitedBody(body, IMPORT_LIMITS.uploadBytes, tooLargeFile("show"), (bytes) => {
          if (statedBytes) report((bytes / statedBytes) * UPLOAD_SHARE);
        });
        try {
          await data.storing(path, async () => {
            await mkdir(folder, { recursive: true });
            await writeFile(path, chunks);
          });
          const onProgress = (share: number): void => report(UPLOAD_SHARE + share * (1 - UPLOAD_SHARE));
          return await mutex.run(() => storeFile({ path, options }, onProgress, signal));
        } finally {
          await discard(folder);
        }
      },
    );
    return summaryAnswer(201, summary);
  });
}
