// The text of a user's file for the readers that work on bytes.
import { TextDecoder } from "@exodus/bytes/encoding.js";
import { type Decoding, decodeText, encodingOf } from "./decode-text.ts";

export function utf8Bytes(bytes: Uint8Array, decoding: Decoding = {}): Uint8Array {
  const encoding = encodingOf(bytes, decoding);
  return encoding ? Buffer.from(decodeText(bytes, { encoding })) : bytes;
}

/** Chunks of ASCII pass through. The encoding is detected in the first chunk that has any other byte. */
export async function* utf8Chunks(
  chunks: AsyncIterable<Uint8Array>,
  decoding: Decoding = {},
): AsyncGenerator<Uint8Array> {
  let decoder: InstanceType<typeof TextDecoder> | undefined;
  for await (const chunk of chunks) {
    const encoding = decoder ? undefined : encodingOf(chunk, decoding);
    if (encoding) decoder = new TextDecoder(encoding);
    yield decoder ? Buffer.from(decoder.decode(chunk, { stream: true })) : chunk;
  }
  const rest = decoder?.decode();
  if (rest) yield Buffer.from(rest);
}
