import { workerData } from "node:worker_threads";
import { fittedName } from "#contract/api/fitted-name.ts";
import { openFileSet } from "#formats/files/open-file-set.ts";
import { recognise } from "#formats/import/detect-format.ts";
import { arrayMemoryCheck } from "#runtime/threads/memory-limit.ts";
import { answerWith } from "#runtime/threads/thread-task.ts";
import type { ImportOrder, ImportOutcome } from "./import-in-thread.ts";
import { storeForeignShow, storeOwnShow } from "./store-import.ts";

async function run(
  { path, logPath, options }: ImportOrder,
  onProgress: (share: number) => void,
): Promise<ImportOutcome> {
  const fileSet = await openFileSet([path], options.filename, options.encoding);
  const format = await recognise(fileSet);
  if (format === "tlog" || format === "mcap") return { recording: format, name: fittedName(fileSet.name) ?? format };
  const storing = { logPath, options, onProgress };
  return format === "json" ? storeOwnShow(fileSet, storing) : storeForeignShow(format, fileSet, storing);
}

const checkMemory = arrayMemoryCheck();
await answerWith((onProgress) =>
  run(workerData, (share) => {
    checkMemory();
    onProgress(share);
  }),
);
