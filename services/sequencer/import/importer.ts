import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { type ImportOptions, importOptions, tooLargeFile } from "#contract/api/import-schemas.ts";
import { parseRequest } from "#contract/api/parse-request.ts";
import { IMPORT_LIMITS } from "#contract/limits/import-limits.ts";
import { SHOW_LIMITS } from "#contract/limits/show-limits.ts";
import { UNNAMED_FILE } from "#contract/messages/built-in-names.ts";
import { libraryMessages } from "#contract/messages/library.ts";
import { Mutex } from "#core/time/mutex.ts";
import type { FileRequest } from "#runtime/service/file-port.ts";
import { limitedBody } from "#runtime/service/limited-body.ts";
import type { DataFolder } from "#runtime/storage/data-folder.ts";
import { discard } from "#runtime/storage/discard.ts";
import { runInThread } from "#runtime/threads/thread-task.ts";
import type { CurveStore } from "../curve-store/curve-store.ts";
import type { WrittenShow } from "../curve-store/show-folder.ts";
import type { Jobs } from "../jobs/jobs.ts";
import type { FoundRecording, importTask } from "./import-thread.ts";

const THREAD = new URL("./import-thread.js", import.meta.url);
/** The upload's share of an import's progress bar. */
const UPLOAD_SHARE = 0.1;

/** A file that has arrived whole, in a temporary folder of its own. */
export interface Upload {
  path: string;
  options: ImportOptions;
  signal: AbortSignal;
  onProgress(share: number): void;
  /** Writes its show's log at `logPath`, and its other files beside that. */
  read(logPath: string): Promise<WrittenShow | FoundRecording>;
}

interface Parts {
  data: DataFolder;
  curves: CurveStore;
  jobs: Jobs;
}

/** Receives shows' files. One is read at a time, since each takes a core. Uploads run outside the lock. */
export class Importer {
  readonly #parts: Parts;
  readonly #mutex = new Mutex();

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  receive<Result>({ query, body, signal }: FileRequest, use: (upload: Upload) => Promise<Result>): Promise<Result> {
    const { data, curves, jobs } = this.#parts;
    const options = parseRequest(importOptions, Object.fromEntries(query));
    const statedBytes = Number(query.get("bytes"));
    const folder = curves.scratchPath();
    const path = join(folder, UNNAMED_FILE.show);
    return jobs.run("import", options.filename?.slice(0, SHOW_LIMITS.nameLength) ?? "", async (report) => {
      const chunks = limitedBody(body, IMPORT_LIMITS.uploadBytes, tooLargeFile("show"), (bytes) => {
        if (statedBytes) report((bytes / statedBytes) * UPLOAD_SHARE);
      });
      const onProgress = (share: number): void => report(UPLOAD_SHARE + share * (1 - UPLOAD_SHARE));
      const read: Upload["read"] = async (logPath) => {
        const running = { onProgress, signal, tooLarge: libraryMessages.importOutOfMemory() };
        const outcome = await runInThread<typeof importTask>(THREAD, { path, logPath, options }, running);
        signal.throwIfAborted();
        return outcome;
      };
      try {
        await data.storing(path, async () => {
          await mkdir(folder, { recursive: true });
          await writeFile(path, chunks);
        });
        return await this.#mutex.run(() => use({ path, options, signal, onProgress, read }));
      } finally {
        await discard(folder);
      }
    });
  }
}
