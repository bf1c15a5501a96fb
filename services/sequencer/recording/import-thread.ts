// Turns one log or MCAP file into a recording.

import { workerData } from "node:worker_threads";
import { RequestFailure } from "../../../lib/bus/failure.ts";
import { isSystemError, reasonOf } from "../../../lib/errors/caught.ts";
import { openBundle } from "../../../lib/import/open-bundle.ts";
import { describeProblem } from "../../../lib/problems/catalog.ts";
import { importRecording, type RecordingFileKind } from "../../../lib/recording/import/import-recording.ts";
import type { ImportTask } from "../../../lib/recording/import/import-task.ts";
import { recoverRecording } from "../../../lib/recording/recover.ts";
import { answerWith } from "../../../lib/service/thread-task.ts";
import { type Facts, factsOf } from "./facts.ts";

export interface ImportSetup extends Omit<ImportTask, "entry" | "progress"> {
  kind: RecordingFileKind;
  path: string;
  filename: string;
}
export interface Imported {
  name: string;
  createdAtMs: number;
  facts: Facts;
}

const { kind, path, filename, ...task }: ImportSetup = workerData;

await answerWith<Imported>(async (progress) => {
  try {
    const bundle = await openBundle([path], filename);
    await importRecording(bundle, kind, { ...task, progress });
    const index = await recoverRecording(task.outPath);
    const { name, createdAtMs } = index.contents;
    return { name, createdAtMs, facts: factsOf(index, index.fileBytes) };
  } catch (error) {
    if (!isSystemError(error)) throw error;
    const params = { file: task.outPath, reason: reasonOf(error) };
    throw new RequestFailure(507, describeProblem({ code: "storeFailed", count: 1, params }, "en"));
  }
});
