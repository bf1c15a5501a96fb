import { workerData } from "node:worker_threads";
import { fittedName } from "#contract/api/fitted-name.ts";
import { openBundle } from "#formats/files/open-bundle.ts";
import { recognise } from "#formats/import/detect-format.ts";
import { arrayMemoryCheck } from "#runtime/threads/memory-limit.ts";
import { answerWith } from "#runtime/threads/thread-task.ts";
import type { ImportOrder, ImportOutcome } from "./import-in-thread.ts";
import { storeForeignShow, storeOwnShow } from "./store-import.ts";

async function run(
  { path, logPath, options }: ImportOrder,
  onProgress: (share: number) => void,
): Promise<ImportOutcome> {
  const bundle = await openBundle([path], options.filename, options.encoding);
  const format = await recognise(bundle);
  if (format === "tlog" || format === "mcap") return { recording: format, name: fittedName(bundle.name) ?? format };
  const storing = { logPath, options, onProgress };
  return format === "json" ? storeOwnShow(bundle, storing) : storeForeignShow(format, bundle, storing);
}

const checkMemory = arrayMemoryCheck();
await answerWith((onProgress) =>
  run(workerData, (share) => {
    checkMemory();
    onProgress(share);
  }),
);
