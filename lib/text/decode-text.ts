// The one place where the bytes of a user's file become text. The page loads it too, so it uses nothing of Node.
import { chardet } from "jschardet";

/** The library is shown this much, from the first letter that is not ASCII. What comes before reads alike in all. */
const SAMPLE_BYTES = 1 << 16;
const NEWLINE = 0x0a;
/** A table has too few letters for statistics, which take common Chinese names for Windows-1252. So that is not offered. */
const GUESSED = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "gb18030"];
const DECLARED = ["big5", "iso8859-1", ...[0, 1, 2, 3, 4, 5, 6, 7, 8].map((last) => `cp125${last}`)];
const XML_DECLARATION = /^<\?xml[^>]* encoding=["'](?!utf)[^>]*>/i;
/** From the library's names to `TextDecoder`'s. */
const LABELS: Record<string, string> = {
  "utf-8-sig": "utf-8",
  "utf-16-le": "utf-16",
  "utf-16-be": "utf-16",
  big5hkscs: "big5",
};

export interface Decoding {
  /** As `TextDecoder` names it. Unless given, it is detected. */
  encoding?: string | undefined;
  /** Told of an encoding that was neither given, nor marked, nor UTF-8. */
  warn?: ((text: string) => void) | undefined;
}

/** Without the byte-order mark. */
export function decodeText(bytes: Uint8Array, decoding: Decoding = {}): string {
  const decoder = decoderFor(bytes, decoding);
  // Only as a stream does Node 20 tell Windows-1252 from Latin-1.
  return decoder.encoding === "utf-8" ? decoder.decode(bytes) : decoder.decode(bytes, { stream: true });
}

/** The same as UTF-8, for readers that work on bytes. */
export function utf8Bytes(bytes: Uint8Array, decoding: Decoding = {}): Uint8Array {
  return transcoder(decoderFor(bytes, decoding))(bytes);
}

/** The same for a text that arrives in chunks. ASCII passes as it is, so the first other letter may come late. */
export async function* utf8Chunks(
  chunks: AsyncIterable<Uint8Array>,
  decoding: Decoding = {},
): AsyncGenerator<Uint8Array> {
  let transcode: ((bytes: Uint8Array) => Uint8Array) | undefined;
  let held: Uint8Array = new Uint8Array();
  for await (const chunk of chunks) {
    if (transcode) yield transcode(chunk);
    else {
      held = joined([held, chunk]);
      if (held.length < SAMPLE_BYTES) continue;
      const first = decoding.encoding ? 0 : nextBeyondAscii(held);
      if (first >= 0 && held.length - first < SAMPLE_BYTES) continue;
      if (first >= 0) transcode = transcoder(decoderFor(held, decoding));
      yield transcode?.(held) ?? held;
      held = new Uint8Array();
    }
  }
  if (held.length > 0) yield utf8Bytes(held, decoding);
}

type Decoder = InstanceType<typeof TextDecoder>;

function decoderFor(bytes: Uint8Array, { encoding, warn }: Decoding): Decoder {
  // The first byte gives UTF-16's order: `TextDecoder` ignores the mark, and the library takes swapped digits for hanzi.
  const isBigEndian = bytes[0] === 0xfe || bytes[0] === 0;
  const open = (name: string) => new TextDecoder(/^utf-16$/i.test(name) && isBigEndian ? "utf-16be" : name);
  if (encoding) return open(encoding);
  const first = nextBeyondAscii(bytes);
  if (first < 0) return open("utf-8");
  const declaration = XML_DECLARATION.exec(String.fromCharCode(...bytes.subarray(0, 200)))?.[0].length ?? 0;
  const sample = bytes.subarray(first, first + SAMPLE_BYTES);
  // Whole lines, without the zeros that pad a log which was cut short.
  const lines = sample.subarray(0, sample.lastIndexOf(NEWLINE) + 1 || sample.length);
  const found = chardet.detect(joined([bytes.subarray(0, declaration), lines]), {
    includeEncodings: declaration > 0 ? [...GUESSED, ...DECLARED] : GUESSED,
    noMatchEncoding: "gb18030",
    maxBytes: SAMPLE_BYTES,
    compatNames: false,
  });
  // It names none for what is not text.
  const name = found.encoding ?? "utf-8";
  const decoder = open(LABELS[name] ?? name);
  const isMarked = name === "utf-16" || (declaration > 0 && found.confidence >= chardet.DETERMINISTIC_CONFIDENCE);
  if (!isMarked && decoder.encoding !== "utf-8") {
    warn?.(`The text is not UTF-8, and was read as ${decoder.encoding}. If names look wrong, set encoding to another.`);
  }
  return decoder;
}

/** A zero at the start is half of a character of UTF-16. */
function nextBeyondAscii(bytes: Uint8Array): number {
  return bytes[0] === 0 || bytes[1] === 0 ? 0 : bytes.findIndex((byte) => byte > 0x7f);
}

function transcoder(decoder: Decoder): (bytes: Uint8Array) => Uint8Array {
  if (decoder.encoding !== "utf-8") return (bytes) => new TextEncoder().encode(decoder.decode(bytes, { stream: true }));
  let isFirst = true;
  return (bytes) => {
    const isMarked = isFirst && bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf;
    isFirst = false;
    return isMarked ? bytes.subarray(3) : bytes;
  };
}

function joined(pieces: Uint8Array[]): Uint8Array {
  const filled = pieces.filter(({ length }) => length > 0);
  if (filled.length === 1) return filled[0];
  const whole = new Uint8Array(filled.reduce((sum, { length }) => sum + length, 0));
  let at = 0;
  for (const piece of filled) {
    whole.set(piece, at);
    at += piece.length;
  }
  return whole;
}
