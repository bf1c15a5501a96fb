import { writeZip, type ZipFile } from "#formats/files/zip-writer.ts";
import type { ChosenFile } from "./chosen-files.ts";

/** What the page packs itself. The size leaves room for the ZIP's headers within the limit on an upload. */
export const PACK_LIMITS = { files: 65_534, sizeBytes: 4e9 } as const;

/** CRC-32 of each byte value, by ZIP's reflected polynomial. Browsers offer no CRC. */
const CRC_TABLE = Int32Array.from({ length: 256 }, (_, byte) => {
  let crc = byte;
  for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  return crc;
});

export function canPack(files: ChosenFile[]): boolean {
  return files.length === 1 || (files.length <= PACK_LIMITS.files && sizeOf(files) <= PACK_LIMITS.sizeBytes);
}

/** One file as it is; several as a ZIP, not compressed, because that would take longer than sending them. */
export async function pack(files: ChosenFile[], signal: AbortSignal, report: (share: number) => void): Promise<Blob> {
  if (files.length === 1) return files[0].file;
  async function* contents(): AsyncGenerator<ZipFile> {
    for (const [index, { path, file }] of files.entries()) {
      signal.throwIfAborted();
      yield { name: path, content: new Uint8Array(await file.arrayBuffer()) };
      report((index + 1) / files.length);
    }
  }
  const parts: Blob[] = [];
  // The browser may keep a Blob on disk.
  for await (const bytes of writeZip(contents(), { crc32 })) parts.push(new Blob([bytes as Uint8Array<ArrayBuffer>]));
  return new Blob(parts);
}

function crc32(bytes: Uint8Array, previous: number): number {
  let crc = ~previous;
  for (let at = 0; at < bytes.length; at++) crc = CRC_TABLE[(crc ^ bytes[at]) & 0xff] ^ (crc >>> 8);
  return ~crc >>> 0;
}

function sizeOf(files: ChosenFile[]): number {
  return files.reduce((sumBytes, { file }) => sumBytes + file.size, 0);
}
