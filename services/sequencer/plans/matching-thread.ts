// Matches slots to drones, away from playback.

import { workerData } from "node:worker_threads";
import { answerWith } from "../../../lib/service/thread-task.ts";
import { matchSlots } from "../../../lib/shows/slot-matching.ts";

await answerWith(async () => matchSlots(workerData));
