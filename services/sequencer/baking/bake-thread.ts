import type { Limits } from "#contract/limits/safety-limits.ts";
import type { Tolerances } from "#model/curves/curve-fitter.ts";
import { exposeTask } from "#runtime/threads/thread-task.ts";
import { bakeRecording } from "./bake-recording.ts";

export interface BakeOrder {
  /** Of the recording's file. */
  path: string;
  tolerances: Tolerances;
  limits?: Limits;
}

export const bakeTask = exposeTask(
  ({ path, tolerances, limits }: BakeOrder, onProgress) => bakeRecording(path, tolerances, onProgress, limits),
  ({ pack }) => Object.values(pack).map(({ buffer }) => buffer),
);
