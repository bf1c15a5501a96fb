import { workerData } from "node:worker_threads";
import type { Tolerances } from "../../../lib/curves/curve-fitter.ts";
import type { Limits } from "../../../lib/safety/limits.ts";
import { answerWith } from "../../../lib/service/thread-task.ts";
import { bakeRecording } from "./bake-recording.ts";

export interface BakeOrder {
  /** Of the recording's file. */
  path: string;
  tolerances: Tolerances;
  limits?: Limits;
}

const { path, tolerances, limits }: BakeOrder = workerData;
await answerWith(
  (onProgress) => bakeRecording(path, tolerances, onProgress, limits),
  ({ pack }) => Object.values(pack).map(({ buffer }) => buffer),
);
