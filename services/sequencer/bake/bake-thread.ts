import { workerData } from "node:worker_threads";
import { bake } from "../../../lib/curves/bake.ts";
import type { Tolerances } from "../../../lib/curves/curve-fitter.ts";
import { openRecording } from "../../../lib/recording/open-recording.ts";
import { answerWith } from "../../../lib/service/thread-task.ts";

export interface BakeOrder {
  /** Of the recording's file. */
  path: string;
  tolerances: Tolerances;
}

const { path, tolerances }: BakeOrder = workerData;
await answerWith(
  async (onProgress) => {
    const player = await openRecording(path);
    return bake(player, tolerances, onProgress).finally(() => player.close());
  },
  ({ pack }) => Object.values(pack).map(({ buffer }) => buffer),
);
