import { isUtf8 } from "node:buffer";
import { encodingOf } from "../text-encoding.ts";

/** The bytes that tell an encoding, and in which a header is looked for. */
export const HEAD_BYTES = 16_384;
const UTF8_MARK = Buffer.from("\ufeff");

/**
 * A text in an encoding in which digits, separators and line ends are single bytes: UTF-16 becomes UTF-8, and a
 * byte-order mark is dropped. The first chunk is the whole text, or comes from at least `HEAD_BYTES` of it.
 */
export async function* narrowText(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Buffer> {
  let head: Buffer = Buffer.alloc(0);
  let narrow: ((bytes: Buffer) => Buffer) | undefined;
  for await (const chunk of chunks) {
    const bytes = Buffer.from(chunk.buffer, chunk.byteOffset, chunk.length);
    if (narrow) {
      yield narrow(bytes);
      continue;
    }
    head = head.length === 0 ? bytes : Buffer.concat([head, bytes]);
    if (head.length < HEAD_BYTES) continue;
    narrow = narrowerFor(head);
    yield withoutMark(narrow(head));
  }
  if (!narrow) yield narrowHead(head);
}

export function narrowHead(head: Uint8Array): Buffer {
  const bytes = Buffer.from(head.buffer, head.byteOffset, head.length);
  return withoutMark(narrowerFor(bytes)(bytes));
}

/** Decodes texts that hold one character a byte. They are of one file, so they are all UTF-8, GBK or Windows-1252. */
export function decodeTogether(rawTexts: string[]): string[] {
  const all = rawTexts.join("\n");
  if (!/[\x80-\xff]/.test(all)) return rawTexts;
  const decoder = new TextDecoder(codePageOf(all));
  return rawTexts.map((raw) => decoder.decode(Buffer.from(raw, "latin1")));
}

function codePageOf(raw: string): string {
  const bytes = Buffer.from(raw, "latin1");
  if (isUtf8(bytes)) return "utf-8";
  // Common Chinese characters are two high bytes, while an accented letter mostly stands alone.
  const isChinese = /[\x80-\xff]{2}/.test(raw) && !new TextDecoder("gb18030").decode(bytes).includes("\ufffd");
  return isChinese ? "gb18030" : "windows-1252";
}

function narrowerFor(head: Buffer): (bytes: Buffer) => Buffer {
  const encoding = encodingOf(head);
  if (encoding === "utf-8") return (bytes) => bytes;
  const decoder = new TextDecoder(encoding);
  return (bytes) => Buffer.from(decoder.decode(bytes, { stream: true }));
}

function withoutMark(bytes: Buffer): Buffer {
  return UTF8_MARK.equals(bytes.subarray(0, UTF8_MARK.length)) ? bytes.subarray(UTF8_MARK.length) : bytes;
}
