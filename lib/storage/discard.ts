import { rm } from "node:fs/promises";

/** Removes a file or folder that nothing reads any more. It never fails: what cannot be removed only takes up room. */
export function discard(path: string): Promise<void> {
  return rm(path, { recursive: true, force: true }).catch(() => {});
}
