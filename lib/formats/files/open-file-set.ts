import { readdirSync, type Stats, statSync } from "node:fs";
import { basename, dirname, join, resolve, sep } from "node:path";
import { IMPORT_LIMITS } from "#contract/limits/import-limits.ts";
import { fileMessages } from "#contract/messages/files.ts";
import type { CodedMessage } from "#core/errors/coded-message.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import { fileSource, memorySource, type PlainEntry, plainEntry, unreadable } from "./byte-source.ts";
import { isJunk, stemOf, tidied, withoutCompanions } from "./entry-names.ts";
import { decodingOf } from "./entry-text.ts";
import type { Entry, FileSet } from "./file-set.ts";
import { ImportError, tooManyEntries } from "./import-error.ts";
import { isZip, listZip } from "./zip-directory.ts";

/**
 * Opens files, folders or a ZIP. `name` is what the user calls it, such as `Finale.skyc` for an upload that is kept
 * under another name. It blocks while it reads, so it belongs in a worker or a command.
 */
export async function openFileSet(paths: string[], name?: string, encoding?: string): Promise<FileSet> {
  if (paths.length === 0) throw new RequestFailure(400, fileMessages.noFileGiven());
  const roots = [...new Set(paths.map((path) => resolve(path)))];
  const parent = commonFolder(roots);
  const label = name?.split(/[/\\]/).at(-1) || basename(roots.length === 1 ? roots[0] : parent) || "Show";
  const files: PlainEntry[] = [];

  function add(path: string, entryName: string, stats: Stats): void {
    if (stats.isFile()) {
      if (files.length === IMPORT_LIMITS.entries) throw tooManyEntries(label);
      files.push({ ...plainEntry(entryName, fileSource(path, entryName, stats.size)), path });
    } else if (stats.isDirectory()) {
      for (const child of attempt(path, () => readdirSync(path, { withFileTypes: true }))) {
        const childPath = join(path, child.name);
        if (isJunk(child.isDirectory() ? `${child.name}/` : child.name)) continue;
        const childStats = attempt(childPath, () => statSync(childPath));
        // A symbolic link to a folder could make a cycle.
        if (child.isSymbolicLink() && childStats.isDirectory()) continue;
        add(childPath, entryName ? `${entryName}/${child.name}` : child.name, childStats);
      }
    } else if (roots.includes(path)) {
      throw new ImportError(path, fileMessages.notFileOrFolder());
    }
  }

  let isOneFile = false;
  for (const root of roots) {
    const stats = attempt(root, () => statSync(root));
    isOneFile = roots.length === 1 && stats.isFile();
    // A file that the user names is imported even if its name looks like junk.
    if (roots.length === 1) add(root, isOneFile ? (isJunk(label) ? "Show" : label) : "", stats);
    else add(root, root.slice(parent.length).replaceAll(sep, "/"), stats);
  }
  return unpack(files, isOneFile || name ? stemOf(label) : label, label, encoding);
}

/** With a separator at its end. Paths on several drives have none. */
function commonFolder(paths: string[]): string {
  for (let folder = dirname(paths[0]); ; folder = dirname(folder)) {
    const prefix = join(folder, sep);
    if (paths.every((path) => path.startsWith(prefix))) return prefix;
    if (folder === dirname(folder)) return "";
  }
}

function attempt<Result>(path: string, read: () => Result): Result {
  try {
    return read();
  } catch (error) {
    throw unreadable(path, error);
  }
}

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

/** Makes a file set. If the files amount to one ZIP, the set is its contents. `label` names the set in messages. */
async function unpack(files: PlainEntry[], name: string, label: string, encoding?: string): Promise<FileSet> {
  const warnings: CodedMessage[] = [];
  const decoding = decodingOf(encoding, (warning) => {
    if (!warnings.some(({ params }) => params.encoding === warning.params.encoding)) warnings.push(warning);
  });
  let entries: Array<Entry | PlainEntry> = tidied(files);
  for (let depth = 0; ; depth++) {
    const zip = await onlyZip(entries, label);
    if (!zip) break;
    if (depth === IMPORT_LIMITS.zipDepth) {
      throw new ImportError(label, fileMessages.zipsTooDeep({ most: depth }), 413);
    }
    entries = tidied(await listZip(zip.name, "source" in zip ? zip.source : memorySource(await zip.read()), decoding));
  }
  if (entries.every(({ sizeBytes }) => sizeBytes === 0)) {
    throw new ImportError(label, fileMessages.filesEmpty());
  }
  const twice = entries.find((entry, i) => entry.name === entries[i - 1]?.name);
  if (twice) throw new ImportError(twice.name, fileMessages.fileListedTwice({ container: label }));
  for (const entry of entries) entry.decoding = decoding;
  return { name, entries, warnings };
}

/** A ZIP among a show's own files is an attachment, and is not opened. */
async function onlyZip<File extends Entry>(entries: File[], label: string): Promise<File | undefined> {
  const candidates = withoutCompanions(entries);
  for (const entry of candidates) if (!(await isZip(entry))) return undefined;
  if (candidates.length <= 1) return candidates[0];
  const [{ name: first }, { name: second }] = candidates;
  throw new ImportError(label, fileMessages.severalZips({ count: candidates.length, first, second }));
}
