// Long work in a thread of its own, so that playback goes on undisturbed: both ends of it.
import { on } from "node:events";
import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { parentPort, Worker } from "node:worker_threads";
import { RequestFailure } from "#core/errors/request-failure.ts";
import { isOutOfMemory, OUT_OF_MEMORY, threadMemoryMib } from "./memory-limit.ts";

const PROGRESS_STEP = 0.01;

type News<Result> =
  { progress: number } | { result: Result } | { refusal: Pick<RequestFailure, "status" | "reason" | "fields"> };

export interface TaskOptions {
  /** From 0 to 1. */
  onProgress?: ((share: number) => void) | undefined;
  signal?: AbortSignal | undefined;
  /** Buffers of the order that are handed over rather than copied. */
  transferList?: ArrayBuffer[];
  /** What a 413 says if the thread runs out of memory. */
  tooLarge?: string;
  /** Fed to the thread's standard input, as fast as it reads. */
  input?: AsyncIterable<Uint8Array>;
  /** The task settles without waiting for the thread to end. */
  mayLinger?: boolean;
}

/** `entry` finds `order` as its `workerData`, and calls `answerWith`. The thread has ended by the time this settles. */
export async function runInThread<Result>(entry: URL, order: unknown, options: TaskOptions): Promise<Result> {
  const { onProgress, signal, transferList, tooLarge = OUT_OF_MEMORY, input, mayLinger } = options;
  signal?.throwIfAborted();
  const resourceLimits = { maxOldGenerationSizeMb: threadMemoryMib() };
  const thread = new Worker(entry, { workerData: order, transferList, resourceLimits, stdin: input !== undefined });
  const settled = new AbortController();
  if (input && thread.stdin) {
    const fed = pipeline(Readable.from(input, { objectMode: false }), thread.stdin, { signal: settled.signal });
    fed.catch((error) => thread.emit("error", error));
  }
  thread.once("exit", () => thread.emit("message", undefined));
  try {
    for await (const [message] of on(thread, "message", { signal })) {
      const news: News<Result> | undefined = message;
      if (!news) break;
      if ("result" in news) return news.result;
      if ("refusal" in news) throw new RequestFailure(news.refusal.status, news.refusal.reason, news.refusal.fields);
      onProgress?.(news.progress);
    }
    throw new Error(`${entry.pathname} ended without a result.`);
  } catch (error) {
    signal?.throwIfAborted();
    throw isOutOfMemory(error) ? new RequestFailure(413, tooLarge) : error;
  } finally {
    // An error from a thread that is being ended concerns nobody, but unheard it would end the service.
    const ended = thread.on("error", () => {}).terminate();
    settled.abort();
    if (!mayLinger) await ended;
  }
}

/** The thread's end. `work` may report as often as it likes, and refuses by throwing a `RequestFailure`. */
export async function answerWith<Result>(
  work: (onProgress: (share: number) => void) => Promise<Result>,
  buffersOf: (result: Result) => ArrayBuffer[] = () => [],
): Promise<void> {
  const tell = (news: News<Result>, transfer: ArrayBuffer[] = []): void => parentPort?.postMessage(news, transfer);
  let told = 0;
  try {
    const result = await work((progress) => {
      if (progress - told < PROGRESS_STEP) return;
      told = progress;
      tell({ progress });
    });
    tell({ result }, buffersOf(result));
  } catch (error) {
    if (!(error instanceof RequestFailure)) throw error;
    tell({ refusal: { status: error.status, reason: error.reason, fields: error.fields } });
  }
}
