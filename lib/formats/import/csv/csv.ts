// Skybrush's CSV, which is a file a drone, and the long CSV, which has a column for the drone.

import { quote } from "#contract/api/validation-issues.ts";
import { csvMessages } from "#contract/messages/csv-import.ts";
import { someOf } from "#contract/messages/general.ts";
import { utf8Bytes, utf8Chunks } from "#core/text/as-utf8.ts";
import { bufferOf } from "#formats/files/byte-source.ts";
import { stemOf } from "#formats/files/entry-names.ts";
import { type Entry, type FileSet, progressMeter } from "#formats/files/file-set.ts";
import { ImportError } from "#formats/files/import-error.ts";
import { omitFiles } from "../show-builder/left-out-files.ts";
import type { ShowBuilder, ShowFormat } from "../show-builder/show-format.ts";
import { findOpening, layoutOf } from "./layout.ts";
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
    const metered = progressMeter(fileSet.entries, builder.progress);
    const isAlone = await hasOneTable(fileSet);
    const entryByDrone = new Map<string, Entry>();
    const leftOut: Entry[] = [];
    for (const entry of fileSet.entries) {
      const table = await readTable(entry, metered(entry.stream()), builder, isAlone);
      let isUsed = false;
      for (const { name = stemOf(entry.name), addKeys } of table?.finish() ?? []) {
        const other = entryByDrone.get(name) ?? entry;
        if (other !== entry) {
          const cause = csvMessages.csvDroneInTwoFiles({ drone: quote(name), other: other.name });
          throw new ImportError(entry.name, cause);
        }
        entryByDrone.set(name, entry);
        await builder.addDrone(name, addKeys, table?.ownId);
        isUsed = true;
      }
      if (!isUsed) leftOut.push(entry);
    }
    if (entryByDrone.size === 0) {
      throw new ImportError(leftOut[0]?.name ?? fileSet.name, csvMessages.csvNoRows());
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
  // It gives no encoding warning, since the entry may never be imported.
  const head = utf8Bytes(await entry.head(HEAD_BYTES), { encoding: entry.decoding?.encoding });
  return findOpening(bufferOf(head)) !== undefined;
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
      table = new Table(name, layout, builder);
      table.feed(chunk.subarray(layout.startByte));
    } else table.feed(chunk);
  }
  return table;
}
