// Turns one log or MCAP file into a recording.
import { parentPort, workerData } from "node:worker_threads";
import { RequestFailure } from "../../../lib/bus/failure.ts";
import { openBundle } from "../../../lib/import/open-bundle.ts";
import { describeProblem } from "../../../lib/problems/catalog.ts";
import { importRecording, type RecordingFileKind } from "../../../lib/recording/import/import-recording.ts";
import type { ImportTask } from "../../../lib/recording/import/import-task.ts";
import { recoverRecording } from "../../../lib/recording/recover.ts";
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
export type ImportAnswer =
  | { kind: "progress"; share: number }
  | { kind: "done"; imported: Imported }
  | { kind: "refused"; status: number; detail: string };

const PROGRESS_STEP = 0.01;

const { kind, path, filename, ...task }: ImportSetup = workerData;
const answer = (message: ImportAnswer): void => parentPort?.postMessage(message);
let toldShare = 0;

function progress(share: number): void {
  if (share - toldShare < PROGRESS_STEP) return;
  toldShare = share;
  answer({ kind: "progress", share });
}

try {
  const bundle = await openBundle([path], filename);
  await importRecording(bundle, kind, { ...task, progress }).finally(() => bundle.close());
  const index = await recoverRecording(task.outPath);
  const { name, createdAtMs } = index.contents;
  answer({ kind: "done", imported: { name, createdAtMs, facts: factsOf(index, index.fileBytes) } });
} catch (error) {
  if (error instanceof RequestFailure) answer({ kind: "refused", status: error.status, detail: error.message });
  else if (error instanceof Error && "syscall" in error && "code" in error) {
    const params = { file: task.outPath, reason: String(error.code) };
    answer({ kind: "refused", status: 507, detail: describeProblem({ code: "storeFailed", count: 1, params }, "en") });
  } else throw error;
}
