import { on } from "node:events";
import { Worker } from "node:worker_threads";
import { RequestFailure } from "../../../lib/bus/failure.ts";
import type { Baked } from "../../../lib/curves/bake.ts";
import type { Tolerances } from "../../../lib/curves/curve-fitter.ts";

export interface BakeOrder {
  /** Of the recording's file. */
  path: string;
  tolerances: Tolerances;
}

export type BakeNews = { progress: number } | { baked: Baked } | { refusal: { status: number; detail: string } };

/** In a thread of its own, so that playback goes on undisturbed. */
export async function bakeInThread(
  order: BakeOrder,
  report: (progress: number) => void,
  signal: AbortSignal,
): Promise<Baked> {
  signal.throwIfAborted();
  const thread = new Worker(new URL("./bake-thread.js", import.meta.url), { workerData: order });
  thread.once("exit", () => thread.emit("message", undefined));
  try {
    for await (const [message] of on(thread, "message", { signal })) {
      const news: BakeNews | undefined = message;
      if (!news) break;
      if ("baked" in news) return news.baked;
      if ("refusal" in news) throw new RequestFailure(news.refusal.status, news.refusal.detail);
      report(news.progress);
    }
    throw new Error("The baking thread ended without a result.");
  } finally {
    // An error from a thread that is being ended concerns nobody, but unheard it would end the service.
    await thread.on("error", () => {}).terminate();
  }
}
