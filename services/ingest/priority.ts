import { constants, setPriority } from "node:os";
import type { Logger } from "pino";

/** Ingest is the one service that loses data when it runs late, so it goes first where the system allows that. */
export function raisePriority(log: Logger): void {
  try {
    setPriority(constants.priority.PRIORITY_ABOVE_NORMAL);
  } catch (error) {
    log.debug({ err: error }, "Ingest may not raise its priority, and runs at the usual one.");
  }
}
