import { parentPort, workerData } from "node:worker_threads";
import { RequestFailure } from "../../../lib/bus/failure.ts";
import { bake } from "../../../lib/curves/bake.ts";
import { openRecording } from "../../../lib/recording/open-recording.ts";
import type { BakeNews, BakeOrder } from "./bake-in-thread.ts";

const PROGRESS_STEP = 0.01;

function tell(news: BakeNews, transfer: ArrayBuffer[] = []): void {
  parentPort?.postMessage(news, transfer);
}

async function run({ path, tolerances }: BakeOrder): Promise<void> {
  const player = await openRecording(path);
  let told = 0;
  const baked = await bake(player, tolerances, (progress) => {
    if (progress - told < PROGRESS_STEP) return;
    told = progress;
    tell({ progress });
  }).finally(() => player.close());
  tell(
    { baked },
    Object.values(baked.pack).map(({ buffer }) => buffer),
  );
}

await run(workerData).catch((error: unknown) => {
  if (!(error instanceof RequestFailure)) throw error;
  tell({ refusal: { status: error.status, detail: error.message } });
});
