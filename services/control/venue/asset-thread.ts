// Checks an upload and packs it, away from the thread that answers for tokens and the hold.

import { workerData } from "node:worker_threads";
import { asCoded } from "#contract/messages/uncoded.ts";
import { warningFields } from "#contract/messages/warnings.ts";
import { fileSource, plainEntry } from "#formats/files/byte-source.ts";
import { answerWith } from "#runtime/threads/thread-task.ts";
import type { PackJob, PackOutcome } from "./asset-store.ts";
import { writePack } from "./pack/asset-pack.ts";
import { readAsset } from "./read/read-asset.ts";

const { kind, filename, sizeBytes, uploadPath, packPath }: PackJob = workerData;

await answerWith<PackOutcome>(async () => {
  const { path, files, warnings } = await readAsset(
    kind,
    plainEntry(filename, fileSource(uploadPath, filename, sizeBytes)),
  );
  await writePack(packPath, files);
  return { path, ...warningFields(warnings.map(asCoded)) };
});
