import { Thread } from "#runtime/threads/thread.ts";
import type { contextCalls } from "./context-thread.ts";

/** A thread that reads or changes a recording's context. */
export function contextThread(signal?: AbortSignal): Thread<typeof contextCalls> {
  return new Thread(new URL("./context-thread.js", import.meta.url), { signal });
}
