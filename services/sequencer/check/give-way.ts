import { constants, getPriority, setPriority } from "node:os";

/** Lowers this thread's priority. Only Linux has one for each thread: elsewhere playback would sink with it. */
export function giveWay(): void {
  const { PRIORITY_BELOW_NORMAL } = constants.priority;
  if (process.platform === "linux" && getPriority() < PRIORITY_BELOW_NORMAL) setPriority(PRIORITY_BELOW_NORMAL);
}
