import { createReadStream } from "node:fs";
import { buffer } from "node:stream/consumers";

const PIECE_BYTES = 4 * 2 ** 20;

/** Keeps the file closed while its reader is slow. Windows cannot rename or delete a folder that has an open file. */
export async function* readInPieces(path: string, sizeBytes: number): AsyncGenerator<Uint8Array> {
  for (let start = 0; start < sizeBytes; start += PIECE_BYTES) {
    yield await buffer(createReadStream(path, { start, end: start + PIECE_BYTES - 1 }));
  }
}
