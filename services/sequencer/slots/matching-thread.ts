// Matches slots to drones, away from playback.

import { exposeTask } from "#runtime/threads/thread-task.ts";
import { matchSlots } from "./slot-matching.ts";

export const matchingTask = exposeTask(matchSlots);
