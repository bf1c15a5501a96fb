// Matches slots to drones, away from playback.
import { parentPort, workerData } from "node:worker_threads";
import { matchSlots } from "../../../lib/shows/slot-matching.ts";

parentPort?.postMessage(matchSlots(workerData));
