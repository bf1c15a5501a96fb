import { readdir, rename } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { codeOf } from "#core/errors/caught.ts";
import { noteChange } from "./changes.ts";
import { discard } from "./discard.ts";

/** How Windows refuses while a virus scanner or an indexer has the file, or any file in the folder, open. */
const HELD = ["EPERM", "EBUSY", "EACCES"];
/** They add up to about 5 s. */
const WAITS_MS = [10, 20, 40, 80, 160, 320, 640, 1280, 2560];
/** The suffix of a file that was moved aside for its replacement. */
const REPLACED_SUFFIX = ".replaced";

/** A rename that retries while another program has the file open. Use it for every rename. */
export async function renamePatiently(from: string, to: string): Promise<void> {
  for (const waitMs of WAITS_MS) {
    if (await tryRename(from, to)) return;
    await delay(waitMs);
  }
  await renameAndNote(from, to);
}

/**
 * Replaces a file that we may be reading. Windows renames an open file, but renames nothing over one, so there it is
 * moved aside first. `restoreReplaced` mends a crash between the two steps.
 */
export async function replaceOpenFile(from: string, to: string): Promise<void> {
  if (await tryRename(from, to)) return;
  // A name of its own, since one that is deleted but still open stays taken.
  const aside = `${to}.${Date.now()}${REPLACED_SUFFIX}`;
  await renamePatiently(to, aside);
  await renamePatiently(from, to).catch(async (error: unknown) => {
    await renamePatiently(aside, to);
    throw error;
  });
  await discard(aside);
}

/** Call it before a folder in which `replaceOpenFile` is used is read. */
export async function restoreReplaced(folder: string): Promise<void> {
  const names = await readdir(folder).catch((): string[] => []);
  const asides = names.filter((name) => name.endsWith(REPLACED_SUFFIX));
  for (const aside of asides.sort().reverse()) {
    const name = aside.slice(0, -REPLACED_SUFFIX.length).replace(/\.\d+$/, "");
    if (names.includes(name)) await discard(join(folder, aside));
    else await renamePatiently(join(folder, aside), join(folder, name));
    names.push(name);
  }
}

async function renameAndNote(from: string, to: string): Promise<void> {
  await rename(from, to);
  noteChange(from);
  noteChange(to, 0);
}

/** False if it is held. */
async function tryRename(from: string, to: string): Promise<boolean> {
  try {
    await renameAndNote(from, to);
    return true;
  } catch (error) {
    if (HELD.includes(codeOf(error) ?? "")) return false;
    throw error;
  }
}
