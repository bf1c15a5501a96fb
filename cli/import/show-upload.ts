import { createReadStream } from "node:fs";
import { open, stat } from "node:fs/promises";
import { basename } from "node:path";
import { Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import { crc32 } from "node:zlib";
import { IMPORT_LIMITS } from "#contract/limits/import-limits.ts";
import { progressMeter } from "#formats/files/file-set.ts";
import { ImportError } from "#formats/files/import-error.ts";
import { openFileSet } from "#formats/files/open-file-set.ts";
import { startsLikeZip, ZIP_HEAD_BYTES } from "#formats/files/zip-directory.ts";
import { writeZip, type ZipFile } from "#formats/files/zip-writer.ts";
import { zlibCodec } from "#formats/files/zlib-codec.ts";
import { recognise } from "#formats/import/detect-format.ts";
import { drotek } from "#formats/import/drotek/drotek.ts";
import { skyc } from "#formats/import/skyc/skyc.ts";
import { vviz } from "#formats/import/vviz/vviz.ts";
import { asUnreadable } from "../files/user-files.ts";

const ONE_FILE_FORMATS = [skyc, vviz, drotek];

/** One show's bytes, ready to upload. */
export interface ShowUpload {
  filename: string;
  /** Unknown for a ZIP that is made on the way. */
  sizeBytes?: number;
  body: Readable;
  close(): Promise<void>;
}

/** The paths of each show. Files that hold a drone each make one show together, along with any of no known format. */
export async function groupByShow(paths: string[]): Promise<string[][]> {
  if (paths.length === 1) return [paths];
  const shows: string[][] = [];
  const parts: string[] = [];
  for (const path of new Set(paths)) {
    if (await isWholeShow(path)) shows.push([path]);
    else if (parts.push(path) === 1) shows.push(parts);
  }
  return shows;
}

/** A file goes as it is, and anything else as a ZIP. `onProgress` is told how much has been read, from 0 to 1. */
export async function openShowUpload(paths: string[], onProgress: (share: number) => void): Promise<ShowUpload> {
  const [path] = paths;
  const stats = await stat(path).catch(asUnreadable(path));
  if (paths.length === 1 && stats.isFile()) {
    const file = await open(path).catch(asUnreadable(path));
    const metered = progressMeter([{ sizeBytes: stats.size }], onProgress);
    const body = Readable.from(metered(file.createReadStream({ autoClose: false })));
    return { filename: basename(path), sizeBytes: stats.size, body, close: () => file.close() };
  }

  const fileSet = await openFileSet(paths);
  const metered = progressMeter(fileSet.entries, onProgress);
  const totalBytes = fileSet.entries.reduce((sum, { sizeBytes }) => sum + sizeBytes, 0);
  async function* files(): AsyncGenerator<ZipFile> {
    for (const entry of fileSet.entries)
      yield { name: entry.name.replace(/[\\:]/g, "_"), content: metered(entry.stream()) };
  }
  // Deflating is slower than a local network, so it is only for what might not fit otherwise.
  const body = Readable.from(writeZip(files(), totalBytes > IMPORT_LIMITS.uploadBytes / 2 ? zlibCodec : { crc32 }));
  return { filename: `${fileSet.name}.zip`, body, close: async () => {} };
}

async function isWholeShow(path: string): Promise<boolean> {
  if ((await stat(path).catch(asUnreadable(path))).isDirectory()) return true;
  const head = await buffer(createReadStream(path, { end: ZIP_HEAD_BYTES - 1 })).catch(asUnreadable(path));
  if (startsLikeZip(head)) return true;
  const format = await openFileSet([path]).then(recognise).catch(asUnknown);
  if (format === undefined || format === "onboard") return false;
  return typeof format === "string" || ONE_FILE_FORMATS.includes(format);
}

/** What is wrong with a file is said when it is imported. */
function asUnknown(error: unknown): undefined {
  if (!(error instanceof ImportError)) throw error;
}
