import { parentPort } from "node:worker_threads";

/** What a command's thread asks of `runWithMemoryLimit`, which has the signals and the standard input. */
export type ThreadRequest = "endsItself" | "readsLines";

export type ThreadNotice = "stop" | { line: string };

/** Calls back with each line of standard input. It does not keep the command running. */
export function onTypedLine(listener: (line: string) => void): void {
  parentPort?.on("message", (notice: ThreadNotice) => notice !== "stop" && listener(notice.line)).unref();
  parentPort?.postMessage("readsLines" satisfies ThreadRequest);
}
