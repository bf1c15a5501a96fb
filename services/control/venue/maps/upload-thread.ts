// Checks an uploaded map, and makes a pack of it where it lies: a copy would take gigabytes.
import { warningFields } from "#contract/messages/warnings.ts";
import { exposeTask } from "#runtime/threads/thread-task.ts";
import { packInPlace } from "../pack/asset-pack.ts";
import type { MapLocation } from "./files/map-file.ts";
import { prepareMap } from "./files/open-map.ts";

export const mapUploadTask = exposeTask(async (upload: MapLocation) => {
  const { bounds, map, warnings } = await prepareMap(upload);
  const path = `map.${map.format === "geotiff" ? "tif" : map.format}`;
  await packInPlace(upload.path, path, upload.sizeBytes);
  return { path, bounds, map, ...warningFields(warnings) };
});
