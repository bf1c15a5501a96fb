import { IMPORT_LIMITS } from "#contract/limits/import-limits.ts";
import { memorySource, type PlainEntry } from "./byte-source.ts";
import { tidied, withoutPapers } from "./entry-names.ts";
import { decodingOf } from "./entry-text.ts";
import type { Entry, FileSet } from "./file-set.ts";
import { ImportError } from "./import-error.ts";
import { isZip, listZip } from "./zip-directory.ts";

/** The file set of some files. Where they come down to one ZIP, it is that ZIP's. `label` is what messages call it. */
export async function unpack(files: PlainEntry[], name: string, label: string, encoding?: string): Promise<FileSet> {
  const warnings = new Set<string>();
  const decoding = decodingOf(encoding, ({ detail }) => warnings.add(detail));
  let entries: Array<Entry | PlainEntry> = tidied(files);
  for (let depth = 0; ; depth++) {
    const zip = await onlyZip(entries, label);
    if (!zip) break;
    if (depth === IMPORT_LIMITS.zipDepth) {
      throw new ImportError({ entry: label }, `It has ZIPs over ${depth} deep. Give the innermost.`, 413);
    }
    entries = tidied(await listZip(zip.name, "source" in zip ? zip.source : memorySource(await zip.read()), decoding));
  }
  if (entries.every(({ sizeBytes }) => sizeBytes === 0)) {
    throw new ImportError({ entry: label }, "It is empty. Give a show's file, folder or ZIP.");
  }
  const twice = entries.find((entry, i) => entry.name === entries[i - 1]?.name);
  if (twice) throw new ImportError({ entry: twice.name }, `It is in ${label} twice. Keep one.`);
  for (const entry of entries) entry.decoding = decoding;
  return { name, entries, warnings };
}

/** A ZIP among a show's own files is an attachment, and stays closed. */
async function onlyZip<File extends Entry>(entries: File[], label: string): Promise<File | undefined> {
  const candidates = withoutPapers(entries);
  for (const entry of candidates) if (!(await isZip(entry))) return undefined;
  if (candidates.length <= 1) return candidates[0];
  const cause = `It holds ${candidates.length} archives, such as ${candidates[0].name} and ${candidates[1].name}.`;
  throw new ImportError({ entry: label }, `${cause} Import one at a time.`);
}
