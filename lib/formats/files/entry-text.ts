import { utf8Bytes, utf8Chunks } from "#core/text/as-utf8.ts";
import { decodeText } from "#core/text/decode-text.ts";
import type { Entry } from "./bundle.ts";

/** For telling what an entry is. It may yet be left out, so nothing is warned of. */
export async function headText(entry: Entry, length: number): Promise<string> {
  return decodeText(await entry.head(length), { encoding: entry.decoding?.encoding });
}

/** The same as UTF-8. */
export async function utf8Head(entry: Entry, length: number): Promise<Buffer> {
  return bufferOf(utf8Bytes(await entry.head(length), { encoding: entry.decoding?.encoding }));
}

/** An entry's text as UTF-8, whichever way it was saved. */
export function utf8Stream(entry: Entry): AsyncGenerator<Uint8Array> {
  return utf8Chunks(entry.stream(), entry.decoding);
}

/** Without a copy. */
export function bufferOf(bytes: Uint8Array): Buffer {
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
}
