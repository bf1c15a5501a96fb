import { getPriority, setPriority } from "node:os";
import { isMainThread } from "node:worker_threads";

/**
 * Nice values. Live checks yield to the frame path, though not so far that a busy machine starves them. Long tasks
 * yield to both.
 */
const NICENESS = { liveChecks: 5, longTask: 10 };

/**
 * Lowers this thread's priority, and returns false where that cannot be done. Only on Linux has a thread a priority of
 * its own. Elsewhere it is the process's, and the other services in it would sink too.
 */
export function lowerPriority(work: keyof typeof NICENESS): boolean {
  if (!isMainThread && process.platform !== "linux") return false;
  try {
    setPriority(Math.max(getPriority(), NICENESS[work]));
    return true;
  } catch {
    return false;
  }
}
