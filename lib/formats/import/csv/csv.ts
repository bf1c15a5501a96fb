// Skybrush's CSV, which is a file a drone, and the long CSV, which has a column for the drone.

import { quote } from "#contract/api/validation-issues.ts";
import { csvMessages } from "#contract/messages/csv-import.ts";
import { someOf } from "#contract/messages/general.ts";
import { utf8Chunks } from "#core/text/as-utf8.ts";
import { stemOf } from "#formats/files/entry-names.ts";
import { bufferOf, utf8Head } from "#formats/files/entry-text.ts";
import type { Entry, FileSet } from "#formats/files/file-set.ts";
import { ImportError } from "#formats/files/import-error.ts";
import { omitFiles } from "../show-builder/left-out-files.ts";
import type { ShowBuilder, ShowFormat } from "../show-builder/show-format.ts";
import { findOpening, layoutOf } from "./layout.ts";
import { scalesOf } from "./scales.ts";
import { Table } from "./table.ts";

/** The bytes in which a header is looked for. */
const HEAD_BYTES = 16_384;
/** Companion files may come before the first table. */
const ENTRIES_TRIED = 16;
const NAMES_IN_A_WARNING = 5;

export const csv: ShowFormat = {
  name: "CSV",

  async recognises({ entries }) {
    for (const entry of entries.slice(0, ENTRIES_TRIED)) if (await isTable(entry)) return true;
    return false;
  },

  async read(fileSet, builder) {
    const totalBytes = fileSet.entries.reduce((sum, { sizeBytes }) => sum + sizeBytes, 0);
    let readBytes = 0;
    async function* counted(entry: Entry): AsyncGenerator<Uint8Array> {
      for await (const chunk of entry.stream()) {
        readBytes += chunk.length;
        builder.progress(Math.min(readBytes / (totalBytes || 1), 1));
        yield chunk;
      }
    }

    const isAlone = await hasOneTable(fileSet);
    const entryByDrone = new Map<string, Entry>();
    const leftOut: Entry[] = [];
    for (const entry of fileSet.entries) {
      const table = await readTable(entry, counted(entry), builder, isAlone);
      let isUsed = false;
      for (const { name = stemOf(entry.name), addKeys } of table?.finish() ?? []) {
        const other = entryByDrone.get(name) ?? entry;
        if (other !== entry) {
          const cause = csvMessages.csvDroneInTwoFiles({ drone: quote(name), other: other.name });
          throw new ImportError({ entry: entry.name }, cause);
        }
        entryByDrone.set(name, entry);
        await builder.addDrone(name, addKeys, table?.ownId);
        isUsed = true;
      }
      if (!isUsed) leftOut.push(entry);
    }
    if (entryByDrone.size === 0) {
      throw new ImportError({ entry: leftOut[0]?.name ?? fileSet.name }, csvMessages.csvNoRows());
    }
    if (leftOut.length > 0) {
      const names = leftOut.map(({ name }) => name);
      builder.warn(csvMessages.csvFilesWithoutRows({ names: someOf(names, NAMES_IN_A_WARNING) }));
      await omitFiles(leftOut, builder);
    }
    return {};
  },
};

async function isTable(entry: Entry): Promise<boolean> {
  return findOpening(await utf8Head(entry, HEAD_BYTES)) !== undefined;
}

async function hasOneTable({ entries }: FileSet): Promise<boolean> {
  let tables = 0;
  for (const entry of entries) if ((await isTable(entry)) && ++tables > 1) return false;
  return true;
}

/** Unset if the entry is something else. */
async function readTable(
  entry: Entry,
  chunks: AsyncIterable<Uint8Array>,
  builder: ShowBuilder,
  isAlone: boolean,
): Promise<Table | undefined> {
  const { name, decoding } = entry;
  if (!/\.csv$/i.test(name) && !(await isTable(entry))) return undefined;
  let table: Table | undefined;
  for await (const bytes of utf8Chunks(chunks, decoding)) {
    const chunk = bufferOf(bytes);
    if (!table) {
      const opening = findOpening(chunk.subarray(0, HEAD_BYTES));
      if (!opening) {
        // Leaving out a drone's damaged file would renumber the drones after it.
        if (chunk.toString().trim() === "") return undefined;
        throw new ImportError({ entry: name, line: 1 }, csvMessages.csvNoTable());
      }
      const layout = layoutOf(opening, name, isAlone);
      table = new Table(name, layout, scalesOf(layout, builder), builder);
      table.feed(chunk.subarray(layout.startByte));
    } else table.feed(chunk);
  }
  return table;
}
