import type { FenceFileOptions } from "#contract/api/fence-file-schemas.ts";
import type { GeoPoint } from "#core/geo/stage-projection.ts";
import { readFenceFile } from "#formats/fences/fence-file.ts";
import { exposeTask } from "#runtime/threads/thread-task.ts";

export interface FenceOrder {
  bytes: Uint8Array;
  anchor: GeoPoint;
  options: FenceFileOptions;
}

export const fenceTask = exposeTask(({ bytes, anchor, options }: FenceOrder) => readFenceFile(bytes, anchor, options));
