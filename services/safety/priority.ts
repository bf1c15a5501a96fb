import { getPriority, setPriority } from "node:os";
import { isMainThread } from "node:worker_threads";
import type { Logger } from "pino";

/** Enough to give way to the picture, and not so much that a busy machine starves the checks. */
const NICENESS = 5;

/** Only on Linux has a thread a priority of its own. Elsewhere it is the process's, which other services may share. */
export function lowerPriority(log: Logger): void {
  if (!isMainThread && process.platform !== "linux") return;
  try {
    setPriority(Math.max(getPriority(), NICENESS));
  } catch (error) {
    log.debug({ err: error }, "Safety may not lower its priority, and runs at the usual one.");
  }
}
