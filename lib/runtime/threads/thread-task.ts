// One long task in a thread of its own, so that frames keep flowing meanwhile: both ends.
import { proxy, transfer } from "comlink";
import { exposeCalls, Thread, type ThreadOptions } from "./thread.ts";

const PROGRESS_STEP = 0.01;

/** `share` goes from 0 to 1. */
export type OnProgress = (share: number) => void;
type Task<Order, Result> = (order: Order, onProgress: OnProgress) => Result | Promise<Result>;

export interface TaskOptions extends Omit<ThreadOptions, "onCrash"> {
  onProgress?: OnProgress | undefined;
  /** Buffers of the order that are handed over rather than copied. */
  transferList?: ArrayBuffer[];
  /** The task settles without waiting for the thread to end. */
  mayLinger?: boolean;
}

/**
 * Starts `entry`, runs the task that it exposes, and ends it. The thread has ended by the time this settles.
 *
 *     import type { bakeTask } from "./bake-thread.ts";
 *     const baked = await runInThread<typeof bakeTask>(BAKE_THREAD, order, { onProgress, signal });
 */
export async function runInThread<Exposed extends Task<never, unknown>>(
  entry: URL,
  order: Parameters<Exposed>[0],
  options: TaskOptions = {},
): Promise<Awaited<ReturnType<Exposed>>> {
  const { onProgress, transferList, mayLinger } = options;
  const thread = new Thread<{ run: Task<Parameters<Exposed>[0], ReturnType<Exposed>> }>(entry, options);
  // Progress comes by a port of its own, and so may arrive after the result.
  let isRunning = true;
  const report = proxy((share: number) => void (isRunning && onProgress?.(share)));
  try {
    return await thread.call("run", transferList ? transfer(order, transferList) : order, report);
  } finally {
    isRunning = false;
    const stopped = thread.stop();
    if (!mayLinger) await stopped;
  }
}

/** The thread's end. `task` may report as often as it likes, and refuses by throwing a `RequestFailure`. */
export function exposeTask<Order, Result>(
  task: Task<Order, Result>,
  buffersOf?: (result: Result) => ArrayBuffer[],
): Task<Order, Result> {
  const run = async (order: Order, onProgress: OnProgress): Promise<Result> => {
    let reported = 0;
    const result = await task(order, (share) => {
      if (share - reported < PROGRESS_STEP) return;
      reported = share;
      onProgress(share);
    });
    return buffersOf ? transfer(result, buffersOf(result)) : result;
  };
  return exposeCalls({ run }).run;
}
