import { rm } from "node:fs/promises";
import { noteChange } from "./changes.ts";

/** Removes a file or folder, if it is there. It waits up to 5 s for a virus scanner on Windows to let go. */
export async function remove(path: string): Promise<void> {
  // Node retries only a recursive removal.
  await rm(path, { recursive: true, force: true, maxRetries: 9, retryDelay: 100 });
  noteChange(path);
}

/** Removes a file or folder that nothing reads any more. It never fails: what cannot be removed only takes up room. */
export function discard(path: string): Promise<void> {
  return remove(path).catch(() => {});
}
