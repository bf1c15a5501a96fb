import { readFenceFile } from "#formats/fences/fence-file.ts";
import { namingMisplacedShow } from "#formats/import/misplaced-show.ts";
import { exposeCalls } from "#runtime/threads/thread.ts";

export const fenceCalls = exposeCalls({
  readFenceFile: (...[bytes, anchor, options]: Parameters<typeof readFenceFile>) =>
    namingMisplacedShow(bytes, options?.filename, () => readFenceFile(bytes, anchor, options)),
});
