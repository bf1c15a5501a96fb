// The files of a show's staging: one for each part, and one for what each version that is not loaded has put away.

import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { z } from "zod";
import type { ShowStaging } from "#contract/api/staging-schemas.ts";
import { DMX_TAKE_EXTENSION } from "#contract/limits/dmx-take-limits.ts";
import { checkTakeFile } from "#formats/dmx-take/take-file.ts";
import { STAGING_PARTS } from "#model/staging/staging.ts";
import { writeAtomically } from "#runtime/storage/atomic-file.ts";
import { stagingLines, stagingOfLines } from "./staging-text.ts";

/** By part. `file` is the revision at which it was written: a renumbering raises only `revision`. */
export const stagingEntries = z.record(z.string(), z.object({ revision: z.uint32(), file: z.uint32() }));
export type StagingEntries = z.infer<typeof stagingEntries>;

export function partFileOf(part: string, { file }: StagingEntries[string]): string {
  return `staging-${part}-${file}.json`;
}

/** The levels that the part `dmxTake` describes. */
export function dmxTakeFileOf({ file }: StagingEntries[string]): string {
  return `staging-dmxTake-${file}.${DMX_TAKE_EXTENSION}`;
}

export function stagingFileOf(version: number): string {
  return `staging-${version}.json`;
}

/** Of the effects that an edit of keys moved, while that edit can be undone. */
export function retimingFileOf(revision: number): string {
  return `staging-retimed-${revision}.json`;
}

export function isStagingFile(name: string): boolean {
  return /^staging-[\w-]+\.(json|dmxtake)$/.test(name);
}

export function writeStagingFile(path: string, value: ShowStaging, idShift: number): Promise<void> {
  return writeAtomically(path, stagingLines(value, idShift));
}

/** Throws if the file is missing, damaged or from a newer version. */
export async function readStagingFile(path: string, idShift: number): Promise<ShowStaging> {
  return stagingOfLines(await readFile(path), idShift);
}

/** Writes each given part beside its present file. The entries that it returns commit them, once in the manifest. */
export async function writeParts(
  folder: string,
  given: ShowStaging,
  was: StagingEntries = {},
  idShift = 0,
): Promise<StagingEntries> {
  const entries = { ...was };
  for (const part of STAGING_PARTS.filter((name) => given[name])) {
    const revision = (was[part]?.revision ?? 0) + 1;
    entries[part] = { revision, file: revision };
    await writeStagingFile(join(folder, partFileOf(part, entries[part])), { [part]: given[part] }, idShift);
  }
  return entries;
}

/** For a new show. Its DMX take is whatever `dmxTakeData` proves to hold, which takes long: give that only in a thread. */
export async function writeStaging(
  folder: string,
  staging?: ShowStaging,
  dmxTakeData?: Uint8Array[],
): Promise<StagingEntries> {
  const path = join(folder, dmxTakeFileOf({ revision: 1, file: 1 }));
  if (dmxTakeData) await writeAtomically(path, dmxTakeData);
  return writeParts(folder, { ...staging, dmxTake: dmxTakeData && (await checkTakeFile(path)) });
}

/** For when the show's drones have changed, so that stations fetch every part again. */
export function withRaisedRevisions(entries: StagingEntries = {}): StagingEntries {
  return Object.fromEntries(
    Object.entries(entries).map(([part, was]) => [part, { ...was, revision: was.revision + 1 }]),
  );
}
