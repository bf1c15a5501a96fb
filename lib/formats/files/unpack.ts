import { IMPORT_LIMITS } from "#contract/limits/import-limits.ts";
import { fileMessages } from "#contract/messages/files.ts";
import type { CodedMessage } from "#core/errors/coded-message.ts";
import { memorySource, type PlainEntry } from "./byte-source.ts";
import { tidied, withoutCompanions } from "./entry-names.ts";
import { decodingOf } from "./entry-text.ts";
import type { Entry, FileSet } from "./file-set.ts";
import { ImportError } from "./import-error.ts";
import { isZip, listZip } from "./zip-directory.ts";

/** Makes a file set. If the files amount to one ZIP, the set is its contents. `label` names the set in messages. */
export async function unpack(files: PlainEntry[], name: string, label: string, encoding?: string): Promise<FileSet> {
  const warnings: CodedMessage[] = [];
  const decoding = decodingOf(encoding, (warning) => {
    if (!warnings.some(({ params }) => params.encoding === warning.params.encoding)) warnings.push(warning);
  });
  let entries: Array<Entry | PlainEntry> = tidied(files);
  for (let depth = 0; ; depth++) {
    const zip = await onlyZip(entries, label);
    if (!zip) break;
    if (depth === IMPORT_LIMITS.zipDepth) {
      throw new ImportError({ entry: label }, fileMessages.zipsTooDeep({ most: depth }), 413);
    }
    entries = tidied(await listZip(zip.name, "source" in zip ? zip.source : memorySource(await zip.read()), decoding));
  }
  if (entries.every(({ sizeBytes }) => sizeBytes === 0)) {
    throw new ImportError({ entry: label }, fileMessages.filesEmpty());
  }
  const twice = entries.find((entry, i) => entry.name === entries[i - 1]?.name);
  if (twice) throw new ImportError({ entry: twice.name }, fileMessages.fileListedTwice({ container: label }));
  for (const entry of entries) entry.decoding = decoding;
  return { name, entries, warnings };
}

/** A ZIP among a show's own files is an attachment, and is not opened. */
async function onlyZip<File extends Entry>(entries: File[], label: string): Promise<File | undefined> {
  const candidates = withoutCompanions(entries);
  for (const entry of candidates) if (!(await isZip(entry))) return undefined;
  if (candidates.length <= 1) return candidates[0];
  const [{ name: first }, { name: second }] = candidates;
  throw new ImportError({ entry: label }, fileMessages.severalZips({ count: candidates.length, first, second }));
}
