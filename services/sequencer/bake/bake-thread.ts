import { workerData } from "node:worker_threads";
import { bake } from "../../../lib/curves/bake.ts";
import type { Tolerances } from "../../../lib/curves/curve-fitter.ts";
import { openRecording } from "../../../lib/recording/open-recording.ts";
import { indexOfRecording } from "../../../lib/recording/read-frames.ts";
import { answerWith } from "../../../lib/service/thread-task.ts";

export interface BakeOrder {
  /** Of the recording's file. */
  path: string;
  tolerances: Tolerances;
}

const { path, tolerances }: BakeOrder = workerData;
await answerWith(
  async (onProgress) => {
    const { contents } = await indexOfRecording(path);
    const player = await openRecording(path);
    const baked = await bake(player, tolerances, onProgress).finally(() => player.close());
    return { ...baked, omissions: [...contents.omissions, ...baked.omissions] };
  },
  ({ pack }) => Object.values(pack).map(({ buffer }) => buffer),
);
