import { memorySource, plainEntry } from "./byte-source.ts";
import { stemOf } from "./entry-names.ts";
import type { FileSet } from "./file-set.ts";
import { unpack } from "./unpack.ts";

/** What `openFileSet` gives for a folder of these files, by their paths. Texts are saved as UTF-8. */
export function memoryFileSet(
  files: Record<string, Uint8Array | string>,
  name?: string,
  encoding?: string,
): Promise<FileSet> {
  const entries = Object.entries(files).map(([path, content]) =>
    plainEntry(path, memorySource(typeof content === "string" ? Buffer.from(content) : content)),
  );
  const label = name ?? (entries.length === 1 ? entries[0].name : "Show");
  return unpack(entries, stemOf(label), label, encoding);
}
