import { randomUUID } from "node:crypto";
import { lstat, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { pipeline } from "node:stream/promises";
import type { Api } from "#client/api.ts";
import type { EXPORT_FORMATS } from "#contract/api/import-schemas.ts";
import type { ShowSummary } from "#contract/api/show-schemas.ts";
import { codeOf, isSystemError } from "#core/errors/caught.ts";
import { UserError } from "#core/errors/user-error.ts";
import { leftOutOf, SHOW_PARTS } from "#formats/export/left-out.ts";
import { UNFINISHED_SUFFIX } from "#runtime/storage/atomic-file.ts";
import { discard } from "#runtime/storage/discard.ts";
import { renamePatiently } from "#runtime/storage/rename.ts";
import { counted, plain } from "../terminal/text.ts";

type Format = (typeof EXPORT_FORMATS)[number];

const EXTENSIONS: Record<Format, string> = {
  json: "json",
  "skybrush-csv": "zip",
  vviz: "vviz",
  kmz: "kmz",
  mcap: "mcap",
  csv: "csv",
  kml: "kml",
  foxglove: "foxglove.mcap",
};
/** In characters of up to four bytes, which leaves room for the extension within a file system's 255 bytes. */
const LONGEST_STEM = 60;

export interface ExportFlags {
  format?: Format;
  rate?: number;
  out?: string;
  force?: boolean;
}

export async function exportShow(api: Api, idOrName: string, flags: ExportFlags, signal: AbortSignal): Promise<void> {
  const show = findShow((await api.getShows()).shows, idOrName);
  const { format = show.kind === "recording" ? "mcap" : "json", rate: rateHz, force = false } = flags;
  const { out = `${stemOf(show.name)}.${EXTENSIONS[format]}` } = flags;
  if (out === "-" && process.stdout.isTTY) {
    throw new UserError("Standard output is a terminal. Redirect it, or give --out a file.");
  }

  async function* download(): AsyncGenerator<Uint8Array> {
    const { body } = await api.exportShow(show.id, format, { rateHz, signal });
    const leftOut = leftOutOf(format).map((part) => SHOW_PARTS[part]);
    if (leftOut.length > 0)
      console.error(`warning: ${format} leaves out: ${leftOut.join(", ")}. json keeps everything.`);
    try {
      yield* body ?? [];
    } catch (error) {
      if (!(error instanceof TypeError)) throw error;
      throw new UserError("The export broke off before its end. See the system's log, and export again.");
    }
  }

  try {
    if (out === "-") return await pipeline(download(), process.stdout, { end: false });
    const sizeBytes = await save(download(), out, force);
    console.log(plain(`Saved "${show.name}" as ${out} (${counted(sizeBytes, "byte")}).`));
  } catch (error) {
    if (signal.aborted) throw new UserError("The export was cancelled.");
    if (!isSystemError(error)) throw error;
    // The reader of the pipe has closed it, as `head` does.
    if (codeOf(error) === "EPIPE") return;
    throw new UserError(`Cannot write ${out} (${codeOf(error)}). Check that its folder exists, is yours and has room.`);
  }
}

function findShow(shows: ShowSummary[], idOrName: string): ShowSummary {
  const named = shows.filter(({ name }) => name === idOrName);
  const show = shows.find(({ id }) => id === idOrName) ?? (named.length === 1 ? named[0] : undefined);
  if (show) return show;
  if (named.length === 0) throw new UserError(`There is no show "${idOrName}". Give an id or a name from the library.`);
  const ids = named.map(({ id }) => id).join(", ");
  throw new UserError(`${named.length} shows are called "${idOrName}". Give one of their ids: ${ids}.`);
}

/** A name that no system takes for a path, a flag, a hidden file or a device. */
function stemOf(name: string): string {
  const safe = name.replace(/[^\p{L}\p{M}\p{N} _.()-]+/gu, "_").replace(/^[ ._-]+/, "");
  const stem = [...safe].slice(0, LONGEST_STEM).join("").trim() || "show";
  return /^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/i.test(stem) ? `_${stem}` : stem;
}

/** The file appears whole, or not at all. Resolves to its size. */
async function save(pieces: AsyncIterable<Uint8Array>, path: string, mayReplace: boolean): Promise<number> {
  await checkPlace(path, mayReplace);
  const unfinished = join(dirname(path), `.${randomUUID()}${UNFINISHED_SUFFIX}`);
  try {
    await writeFile(unfinished, pieces, { flag: "wx", flush: true });
    const { size } = await lstat(unfinished);
    await checkPlace(path, mayReplace);
    await renamePatiently(unfinished, path);
    return size;
  } finally {
    await discard(unfinished);
  }
}

async function checkPlace(path: string, mayReplace: boolean): Promise<void> {
  const existing = await lstat(path).catch(() => undefined);
  if (!existing) return;
  if (!existing.isFile()) throw new UserError(`${path} is not a plain file. Give --out a file's name, or -.`);
  if (!mayReplace) throw new UserError(`${path} exists. Give --out another name, or replace it with --force.`);
}
