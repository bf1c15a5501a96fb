// What the formats with a file for each drone, in Blender's axes, have in common.

import { extname } from "node:path";
import { someOf } from "#contract/messages/general.ts";
import { importMessages } from "#contract/messages/show-import.ts";
import { isCompanion, stemOf, withoutCompanions } from "#formats/files/entry-names.ts";
import type { Entry, FileSet } from "#formats/files/file-set.ts";
import { omitFiles } from "./left-out-files.ts";
import type { AddKeys, ShowBuilder, ShowFormat } from "./show-format.ts";

/** Blender's X, Y, Z are right-handed with Z up, and north, east, up is left-handed: one sign must change. */
export const STAGE_SIGNS = [1, -1, 1] as const;
const HEAD_BYTES = 4096;
/** More than one, so that a broken first file does not hide the format. */
const FILES_TRIED = 4;
const FILES_NAMED = 3;

type FormatTest = (head: Uint8Array, entry: Entry) => boolean;
type Parse = (bytes: Uint8Array, entry: Entry) => AddKeys;

/** `parserFor` is called once for an import, and its result for each drone's file. */
export function droneFileFormat(
  name: string,
  looksRight: FormatTest,
  parserFor: (builder: ShowBuilder) => Parse,
): ShowFormat {
  return {
    name,
    recognises: async (fileSet) => (await firstDroneFile(fileSet, looksRight)) !== undefined,
    async read(fileSet, builder) {
      await readDroneFiles(fileSet, builder, looksRight, parserFor(builder));
      return {};
    },
  };
}

async function firstDroneFile({ entries }: FileSet, looksRight: FormatTest): Promise<Entry | undefined> {
  for (const entry of withoutCompanions(entries).slice(0, FILES_TRIED)) {
    if (looksRight(await entry.head(HEAD_BYTES), entry)) return entry;
  }
  return undefined;
}

/** Each drone is named after its file. A file named like the others is a drone even if broken, so that none goes missing. */
async function readDroneFiles(
  fileSet: FileSet,
  builder: ShowBuilder,
  looksRight: FormatTest,
  parse: Parse,
): Promise<void> {
  const model = (await firstDroneFile(fileSet, looksRight)) ?? fileSet.entries[0];
  const extension = extname(model.name).toLowerCase();
  const leftOut: Entry[] = [];
  for (const [index, entry] of fileSet.entries.entries()) {
    const isNamedAlike = extname(entry.name).toLowerCase() === extension && !isCompanion(entry.name);
    if (entry === model || isNamedAlike || looksRight(await entry.head(HEAD_BYTES), entry)) {
      await builder.addDrone(stemOf(entry.name), parse(await entry.read(), entry));
    } else {
      leftOut.push(entry);
    }
    builder.progress((index + 1) / fileSet.entries.length);
  }
  builder.warn(importMessages.bearingAssumed());
  if (leftOut.length === 0) return;
  const names = leftOut.map(({ name }) => name);
  builder.warn(importMessages.notDroneFiles({ names: someOf(names, FILES_NAMED) }));
  await omitFiles(leftOut, builder);
}

/** The rate that was asked for, or the format's usual one with a warning. */
export function frameRateHz(builder: ShowBuilder, usualHz: number): number {
  if (builder.options.frameRateHz !== undefined) return builder.options.frameRateHz;
  builder.warn(importMessages.frameRateAssumed({ rateHz: usualHz }));
  return usualHz;
}
