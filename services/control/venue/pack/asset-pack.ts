// An asset is one file on disk: its files end to end, then their index as JSON, then the index's length in 4 bytes.
// So one rename stores a whole tileset, and no path that a user wrote ever reaches the file system.
import { type FileHandle, open, stat } from "node:fs/promises";

const TRAILER_BYTES = 4;

/** Where a file lies in its pack. */
export type Span = [start: number, sizeBytes: number];

export interface AssetFile {
  path: string;
  bytes: Uint8Array;
}

export type AssetFiles = Iterable<AssetFile> | AsyncIterable<AssetFile>;

/** The pack is safe on disk when this resolves. */
export async function writePack(packPath: string, files: AssetFiles): Promise<void> {
  const pack = await open(packPath, "w");
  try {
    const index: [string, Span][] = [];
    let start = 0;
    for await (const { path, bytes } of files) {
      await pack.writeFile(bytes);
      index.push([path, [start, bytes.length]]);
      start += bytes.length;
    }
    await endPack(pack, index);
  } finally {
    await pack.close();
  }
}

/** Makes a pack of a file whose first `sizeBytes` are `path`. Whatever follows them is its second file. */
export async function packInPlace(packPath: string, path: string, sizeBytes: number): Promise<void> {
  const pack = await open(packPath, "r+");
  try {
    const rest: Span = [sizeBytes, (await pack.stat()).size - sizeBytes];
    await endPack(pack, [
      [path, [0, sizeBytes]],
      ["appended", rest],
    ]);
  } finally {
    await pack.close();
  }
}

async function endPack(pack: FileHandle, index: [string, Span][]): Promise<void> {
  const json = Buffer.from(JSON.stringify(index));
  const trailer = Buffer.alloc(TRAILER_BYTES);
  trailer.writeUInt32LE(json.length);
  const { size } = await pack.stat();
  // A write that a full disk cuts short fails only when it is continued.
  for (let rest = Buffer.concat([json, trailer]), at = size; rest.length > 0; ) {
    const { bytesWritten } = await pack.write(rest, 0, rest.length, at);
    [rest, at] = [rest.subarray(bytesWritten), at + bytesWritten];
  }
  await pack.sync();
}

/** Rejects if the pack is missing or damaged. */
export async function readPackIndex(packPath: string): Promise<[string, Span][]> {
  const pack = await open(packPath, "r");
  try {
    const end = (await pack.stat()).size - TRAILER_BYTES;
    const length = (await readAt(pack, end, TRAILER_BYTES)).readUInt32LE();
    return JSON.parse((await readAt(pack, end - length, length)).toString());
  } finally {
    await pack.close();
  }
}

/** Whether its files lie end to end within it, and `mainPath` is one of them. */
export async function isWholePack(packPath: string, mainPath: string): Promise<boolean> {
  try {
    const index = await readPackIndex(packPath);
    let end = 0;
    for (const [path, [start, sizeBytes]] of index) {
      if (typeof path !== "string" || start !== end || !Number.isInteger(sizeBytes) || sizeBytes < 0) return false;
      end += sizeBytes;
    }
    const packBytes = end + Buffer.byteLength(JSON.stringify(index)) + TRAILER_BYTES;
    return packBytes === (await stat(packPath)).size && index.some(([path]) => path === mainPath);
  } catch {
    return false;
  }
}

async function readAt(pack: FileHandle, position: number, length: number): Promise<Buffer> {
  if (position < 0) throw new RangeError("The pack is cut short.");
  return (await pack.read(Buffer.alloc(length), 0, length, position)).buffer;
}
