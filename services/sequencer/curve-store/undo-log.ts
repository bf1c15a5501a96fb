// What an edit of keys replaced, in a file of its own, so that it can be undone exactly and after a restart.

import { join } from "node:path";
import { z } from "zod";
import { keyEditMessages } from "#contract/messages/key-edits.ts";
import { codeOf } from "#core/errors/caught.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import type { Track } from "#model/curves/section-pack.ts";
import { syncFolder } from "#runtime/storage/atomic-file.ts";
import { DamagedLog, readLog, writeLog } from "./key-log.ts";

/** For each show. The latest edit is kept whatever its size. */
const KEPT = { edits: 200, bytes: 2 ** 30 };

export const undoEntry = z.object({ revision: z.uint32(), idShift: z.int(), bytes: z.int() });
type Entry = z.infer<typeof undoEntry>;

/** Only the keys that differ. Both lists have each of the show's tracks, and in it the same drones in the same order. */
export interface KeyDifference {
  removed: Track[];
  added: Track[];
}

export function undoFileOf({ revision }: Pick<Entry, "revision">): string {
  return `undo-${revision}.log`;
}

export function isUndoFile(name: string): boolean {
  return /^undo-\d+\.log$/.test(name);
}

/** Resolves to the manifest's new list, from which the oldest may have dropped out. */
export async function writeUndo(
  folder: string,
  earlier: Entry[],
  edit: Omit<Entry, "bytes">,
  { removed, added }: KeyDifference,
): Promise<Entry[]> {
  const { bytes } = await writeLog(join(folder, undoFileOf(edit)), [...removed, ...added]);
  await syncFolder(folder);
  const entries = [...earlier, { ...edit, bytes }].slice(-KEPT.edits);
  while (entries.length > 1 && entries.reduce((sum, entry) => sum + entry.bytes, 0) > KEPT.bytes) entries.shift();
  return entries;
}

/** With the drones' ids as they are under `idShift`. Throws a 404 if the edit is not kept. */
export async function readUndo(
  folder: string,
  entries: Entry[],
  revision: number,
  idShift: number,
): Promise<KeyDifference> {
  const notKept = new RequestFailure(404, keyEditMessages.keyEditNotKept({ revision }), { field: "revision" });
  const entry = entries.find((candidate) => candidate.revision === revision);
  if (!entry) throw notKept;
  const stored = await readLog(join(folder, undoFileOf(entry)), { bytes: entry.bytes, changes: 1 }).catch((error) => {
    throw error instanceof DamagedLog || codeOf(error) === "ENOENT" ? notKept : error;
  });
  const tracks = stored.map(({ name, sections }) => ({
    name,
    sections: sections.map((section) => ({ ...section, droneId: section.droneId + idShift - entry.idShift })),
  }));
  return { removed: tracks.slice(0, tracks.length / 2), added: tracks.slice(tracks.length / 2) };
}
