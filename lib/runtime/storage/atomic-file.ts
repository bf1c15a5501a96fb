import { mkdir, open, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { discard } from "./discard.ts";
import { renamePatiently } from "./rename.ts";

/** The suffix of a write that did not finish. */
export const UNFINISHED_SUFFIX = ".tmp";

export type FileContent = string | Uint8Array | Iterable<Uint8Array>;

/** Once this resolves the file survives a power cut; until then it has its old content. One write to a path at a time. */
export async function writeAtomically(path: string, content: FileContent, mode?: number): Promise<void> {
  const unfinished = path + UNFINISHED_SUFFIX;
  await mkdir(dirname(path), { recursive: true });
  try {
    const file = await open(unfinished, "w", mode);
    try {
      await writeFile(file, content);
      await file.sync();
    } finally {
      await file.close();
    }
    await renamePatiently(unfinished, path);
  } catch (error) {
    await discard(unfinished);
    throw error;
  }
  await syncFolder(dirname(path));
}

/** Makes a rename, or a new file's name, durable. Windows cannot open a folder, and does not need to. */
export async function syncFolder(path: string): Promise<void> {
  if (process.platform === "win32") return;
  const folder = await open(path, "r");
  await folder.sync().finally(() => folder.close());
}
