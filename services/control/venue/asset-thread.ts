// Checks an upload and packs it, away from the thread that answers for tokens and the hold.
import { workerData } from "node:worker_threads";
import { fileSource, plainEntry } from "#formats/files/byte-source.ts";
import { answerWith } from "#runtime/threads/thread-task.ts";
import { writePack } from "./asset-pack.ts";
import type { PackOrder, PackOutcome } from "./asset-shelf.ts";
import { readAsset } from "./read/read-asset.ts";

const { kind, filename, sizeBytes, uploadPath, packPath }: PackOrder = workerData;

await answerWith<PackOutcome>(async () => {
  const { path, files, warnings } = await readAsset(
    kind,
    plainEntry(filename, fileSource(uploadPath, filename, sizeBytes)),
  );
  await writePack(packPath, files);
  return { path, warnings };
});
