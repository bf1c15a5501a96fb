// Matches slots to drones, away from playback.

import { workerData } from "node:worker_threads";
import { answerWith } from "#runtime/threads/thread-task.ts";
import { matchSlots } from "./slot-matching.ts";

await answerWith(async () => matchSlots(workerData));
