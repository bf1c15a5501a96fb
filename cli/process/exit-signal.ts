import { parentPort } from "node:worker_threads";
import type { ThreadNotice, ThreadRequest } from "./typed-lines.ts";

/** Windows has no SIGTERM. Closing a console there is a SIGHUP, with some seconds' grace, and Ctrl-Break a SIGBREAK. */
export const EXIT_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK"] as const;

/** Resolves when the process is asked to end. Later signals are ignored: a terminal and npm each pass on the same Ctrl-C. */
export function exitSignal(): Promise<void> {
  return new Promise((resolve) => {
    for (const signal of EXIT_SIGNALS) process.on(signal, () => resolve());
  });
}

/** Aborts when the process is asked to end. */
export function stopSignal(): AbortSignal {
  const stopping = new AbortController();
  if (parentPort) {
    // A thread gets no signals. This asks `runWithMemoryLimit` to pass them on, rather than end it.
    parentPort.on("message", (notice: ThreadNotice) => notice === "stop" && stopping.abort()).unref();
    parentPort.postMessage("endsItself" satisfies ThreadRequest);
  } else void exitSignal().then(() => stopping.abort());
  return stopping.signal;
}
