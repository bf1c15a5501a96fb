import type { Entry } from "./bundle.ts";

/** By the byte-order mark or, without one, by the zero that is half of an ASCII character in UTF-16. */
export function encodingOf([first, second]: Uint8Array): "utf-8" | "utf-16le" | "utf-16be" {
  if ((first === 0xff && second === 0xfe) || (first > 0 && second === 0)) return "utf-16le";
  if ((first === 0xfe && second === 0xff) || (first === 0 && second > 0)) return "utf-16be";
  return "utf-8";
}

/** Without the byte-order mark. */
export function decodeText(bytes: Uint8Array): string {
  return new TextDecoder(encodingOf(bytes)).decode(bytes);
}

/** An entry's text as UTF-8, whichever way it was saved. A byte-order mark may remain. */
export async function* utf8Chunks(entry: Entry): AsyncGenerator<Uint8Array> {
  const encoding = encodingOf(await entry.head(2));
  if (encoding === "utf-8") return yield* entry.stream();
  const decoder = new TextDecoder(encoding);
  for await (const chunk of entry.stream()) yield Buffer.from(decoder.decode(chunk, { stream: true }));
}
