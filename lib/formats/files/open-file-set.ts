import { readdirSync, type Stats, statSync } from "node:fs";
import { basename, dirname, join, resolve, sep } from "node:path";
import { IMPORT_LIMITS } from "#contract/limits/import-limits.ts";
import { fileMessages } from "#contract/messages/files.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import { fileSource, type PlainEntry, plainEntry, unreadable } from "./byte-source.ts";
import { isJunk, stemOf } from "./entry-names.ts";
import type { FileSet } from "./file-set.ts";
import { ImportError, tooManyEntries } from "./import-error.ts";
import { unpack } from "./unpack.ts";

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
      throw new ImportError({ entry: path }, fileMessages.notFileOrFolder());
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
