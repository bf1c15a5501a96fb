import { on } from "node:events";
import { Worker } from "node:worker_threads";
import type { ImportOptions } from "../../../lib/api/import-schemas.ts";
import { RequestFailure } from "../../../lib/bus/failure.ts";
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
export type ImportNews =
  { progress: number } | { outcome: ImportOutcome } | { refusal: { status: number; detail: string } };

/** The thread has ended by the time this settles, so its files can be removed. */
export async function importInThread(
  order: ImportOrder,
  report: (progress: number) => void,
  signal: AbortSignal,
): Promise<ImportOutcome> {
  signal.throwIfAborted();
  const thread = new Worker(new URL("./import-thread.js", import.meta.url), { workerData: order });
  thread.once("exit", () => thread.emit("message", undefined));
  try {
    for await (const [message] of on(thread, "message", { signal })) {
      const news: ImportNews | undefined = message;
      if (!news) break;
      if ("outcome" in news) return news.outcome;
      if ("refusal" in news) throw new RequestFailure(news.refusal.status, news.refusal.detail);
      report(news.progress);
    }
    throw new Error("The importing thread ended without a result.");
  } catch (error) {
    if (Object(error).code !== "ERR_WORKER_OUT_OF_MEMORY") throw error;
    throw new RequestFailure(413, "Reading the file takes more memory than there is. Split the show.");
  } finally {
    // An error from a thread that is being ended concerns nobody, but unheard it would end the service.
    await thread.on("error", () => {}).terminate();
  }
}
