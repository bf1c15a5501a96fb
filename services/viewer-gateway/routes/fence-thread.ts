import { readFenceFile } from "#formats/fences/fence-file.ts";
import { exposeCalls } from "#runtime/threads/thread.ts";

export const fenceCalls = exposeCalls({ readFenceFile });
