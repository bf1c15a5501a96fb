import { fileMessages } from "#contract/messages/files.ts";
import type { CodedMessage } from "#core/errors/coded-message.ts";
import { utf8Chunks } from "#core/text/as-utf8.ts";
import { type Decoding, decodeText } from "#core/text/decode-text.ts";
import { type Entry, progressMeter } from "./file-set.ts";

/** Reads text in `encoding`, or else detects the encoding and warns unless it is UTF-8. */
export function decodingOf(encoding: string | undefined, warn: (warning: CodedMessage) => void): Decoding {
  return { encoding, onGuess: (guess) => warn(fileMessages.encodingGuessed({ encoding: guess })) };
}

/** For format detection. It gives no encoding warning, since the entry may never be imported. */
export async function headText(entry: Entry, length: number): Promise<string> {
  return decodeText(await entry.head(length), { encoding: entry.decoding?.encoding });
}

/** An entry's text as UTF-8, whatever its encoding. */
export function utf8Stream(entry: Entry, onProgress?: (share: number) => void): AsyncGenerator<Uint8Array> {
  const metered = progressMeter([entry], onProgress);
  return utf8Chunks(metered(entry.stream()), entry.decoding);
}
