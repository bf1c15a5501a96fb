// Checks an upload and packs it, off the thread that serves tokens and the hold.

import type { VenueAsset } from "#contract/api/venue-schemas.ts";
import { warningFields } from "#contract/messages/warnings.ts";
import { fileSource, plainEntry } from "#formats/files/byte-source.ts";
import { exposeTask } from "#runtime/threads/thread-task.ts";
import { writePack } from "./pack/asset-pack.ts";
import { readAsset } from "./read/read-asset.ts";

interface PackJob {
  kind: Exclude<VenueAsset["kind"], "map">;
  filename: string;
  sizeBytes: number;
  uploadPath: string;
  packPath: string;
}

export const packTask = exposeTask(async ({ kind, filename, sizeBytes, uploadPath, packPath }: PackJob) => {
  const upload = plainEntry(filename, fileSource(uploadPath, filename, sizeBytes));
  const { path, files, warnings } = await readAsset(kind, upload);
  await writePack(packPath, files);
  return { path, ...warningFields(warnings) };
});
