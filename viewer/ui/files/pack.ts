import { Zip, ZipPassThrough } from "fflate";
import type { ChosenFile } from "./chosen-files.ts";

/** fflate writes no ZIP64. The size leaves room for the headers. */
export const PACK_LIMITS = { files: 65_534, sizeBytes: 4e9 } as const;

export function canPack(files: ChosenFile[]): boolean {
  return files.length === 1 || (files.length <= PACK_LIMITS.files && sizeOf(files) <= PACK_LIMITS.sizeBytes);
}

/** One file as it is; several as a ZIP, not compressed, because that would take longer than sending them. */
export async function pack(files: ChosenFile[], signal: AbortSignal, report: (share: number) => void): Promise<Blob> {
  if (files.length === 1) return files[0].file;
  const parts: Blob[] = [];
  const zip = new Zip((error, bytes) => {
    if (error) throw error;
    // The browser may keep a Blob on disk.
    parts.push(new Blob([bytes as Uint8Array<ArrayBuffer>]));
  });
  for (const [index, { path, file }] of files.entries()) {
    signal.throwIfAborted();
    const entry = new ZipPassThrough(path);
    zip.add(entry);
    entry.push(new Uint8Array(await file.arrayBuffer()), true);
    report((index + 1) / files.length);
  }
  zip.end();
  return new Blob(parts);
}

function sizeOf(files: ChosenFile[]): number {
  return files.reduce((sumBytes, { file }) => sumBytes + file.size, 0);
}
