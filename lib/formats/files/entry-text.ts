import { fileMessages } from "#contract/messages/files.ts";
import type { CodedMessage } from "#core/errors/coded-message.ts";
import { utf8Bytes, utf8Chunks } from "#core/text/as-utf8.ts";
import { type Decoding, decodeText } from "#core/text/decode-text.ts";
import type { Entry } from "./file-set.ts";

/** Reads text in `encoding`, or else detects the encoding and warns unless it is UTF-8. */
export function decodingOf(encoding: string | undefined, warn: (warning: CodedMessage) => void): Decoding {
  return { encoding, onGuess: (guess) => warn(fileMessages.encodingGuessed({ encoding: guess })) };
}

/** For format detection. It gives no encoding warning, since the entry may never be imported. */
export async function headText(entry: Entry, length: number): Promise<string> {
  return decodeText(await entry.head(length), { encoding: entry.decoding?.encoding });
}

/** Like `headText`, but as UTF-8 bytes. */
export async function utf8Head(entry: Entry, length: number): Promise<Buffer> {
  return bufferOf(utf8Bytes(await entry.head(length), { encoding: entry.decoding?.encoding }));
}

/** An entry's text as UTF-8, whatever its encoding. */
export function utf8Stream(entry: Entry): AsyncGenerator<Uint8Array> {
  return utf8Chunks(entry.stream(), entry.decoding);
}

/** Without a copy. */
export function bufferOf(bytes: Uint8Array): Buffer {
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
}
