import { workerData } from "node:worker_threads";
import type { FenceFile, FenceFileOptions, KindQuestion } from "#contract/api/fence-file-schemas.ts";
import type { GeoPoint } from "#core/geo/stage-projection.ts";
import { readFenceFile, UnknownKinds } from "#formats/fences/fence-file.ts";
import { answerWith } from "#runtime/threads/thread-task.ts";

export interface FenceOrder {
  bytes: Uint8Array;
  anchor: GeoPoint;
  options: FenceFileOptions;
}

/** A refusal that asks a question has more in it than a thread's refusal carries. */
export type FenceOutcome = FenceFile | { detail: string; question: KindQuestion };

const { bytes, anchor, options }: FenceOrder = workerData;
await answerWith<FenceOutcome>(() =>
  readFenceFile(bytes, anchor, options).catch((error) => {
    if (error instanceof UnknownKinds) return { detail: error.message, question: error.question };
    throw error;
  }),
);
