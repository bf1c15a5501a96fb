import { workerData } from "node:worker_threads";
import type { Limits } from "#contract/limits/safety-limits.ts";
import type { Tolerances } from "#model/curves/curve-fitter.ts";
import { answerWith } from "#runtime/threads/thread-task.ts";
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
