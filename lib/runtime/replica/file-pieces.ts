import type { FileHandle } from "node:fs/promises";
import { bytesIn, type Piece, sha256Of } from "./head.ts";

/** A file's last pieces are joined once this many of them are small, so that a log of short lines has few pieces. */
const SMALL = { bytes: 32_000, most: 32 };

/** Fewer bytes if the file ends sooner. */
export async function readPart(file: FileHandle, position: number, length: number): Promise<Buffer> {
  const bytes = Buffer.allocUnsafe(length);
  let done = 0;
  while (done < length) {
    const { bytesRead } = await file.read(bytes, done, length - done, position + done);
    if (bytesRead === 0) break;
    done += bytesRead;
  }
  return bytes.subarray(0, done);
}

/**
 * How many of these pieces the file begins with. Of those within `trustedBytes`, only the last are read, back to one
 * that matches: whatever writes into a stored file cuts off or adds to its end.
 */
export async function piecesHeld(file: FileHandle, pieces: readonly Piece[], trustedBytes: number): Promise<number> {
  const holds = async ({ bytes, sha256 }: Piece, at: number) => sha256Of(await readPart(file, at, bytes)) === sha256;
  let [count, end] = [pieces.length, bytesIn(pieces)];
  while (count > 0 && (end > trustedBytes || !(await holds(pieces[count - 1], end - pieces[count - 1].bytes)))) {
    end -= pieces[--count].bytes;
  }
  while (count < pieces.length && (await holds(pieces[count], end))) end += pieces[count++].bytes;
  return count;
}

export function withoutSmallTail(pieces: readonly Piece[]): Piece[] {
  const large = pieces.findLastIndex(({ bytes }) => bytes >= SMALL.bytes) + 1;
  return pieces.slice(0, pieces.length - large >= SMALL.most ? large : undefined);
}
