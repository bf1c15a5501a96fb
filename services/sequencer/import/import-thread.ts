import { parentPort, workerData } from "node:worker_threads";
import { RequestFailure } from "../../../lib/bus/failure.ts";
import { recognise } from "../../../lib/import/formats.ts";
import { openBundle } from "../../../lib/import/open-bundle.ts";
import { fittedName } from "../../../lib/import/reading.ts";
import type { ImportNews, ImportOrder, ImportOutcome } from "./import-in-thread.ts";
import { storeForeignShow, storeOwnShow } from "./store-import.ts";

const PROGRESS_STEP = 0.01;

function tell(news: ImportNews): void {
  parentPort?.postMessage(news);
}

async function run({ path, logPath, options }: ImportOrder): Promise<ImportOutcome> {
  let told = 0;
  const onProgress = (progress: number): void => {
    if (progress - told < PROGRESS_STEP) return;
    told = progress;
    tell({ progress });
  };
  const bundle = await openBundle([path], options.filename);
  try {
    const format = await recognise(bundle);
    if (format === "tlog" || format === "mcap") return { recording: format, name: fittedName(bundle.name) ?? format };
    const storing = { logPath, options, onProgress };
    return await (format === "json" ? storeOwnShow(bundle, storing) : storeForeignShow(format, bundle, storing));
  } finally {
    await bundle.close();
  }
}

try {
  tell({ outcome: await run(workerData) });
} catch (error) {
  if (!(error instanceof RequestFailure)) throw error;
  tell({ refusal: { status: error.status, detail: error.message } });
}
