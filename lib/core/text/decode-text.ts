// The one place where the bytes of a user's file become text. The page loads it too, so it uses nothing of Node.
import { getBOMEncoding, legacyHookDecode } from "@exodus/bytes/encoding.js";
import { chardet } from "jschardet";

/** Windows-1252 is excluded: tables have so little text that the detector mistakes common Chinese names for it. */
const DETECTION = {
  includeEncodings: ["utf-8", "utf-16-le", "utf-16-be", "gb18030"],
  noMatchEncoding: "gb18030",
  maxBytes: 2 ** 30,
  compatNames: false,
};

export interface Decoding {
  /** Of a text without a byte-order mark. Unless given, it is detected. */
  encoding?: string | undefined;
  /** Called when detection chooses an encoding other than UTF-8. */
  onGuess?: ((encoding: string) => void) | undefined;
}

/** Unset for ASCII, which skips the detector: that takes about 1 ms a call, and a show may have 10,000 files. */
export function encodingOf(bytes: Uint8Array, { encoding, onGuess }: Decoding): string | undefined {
  const known = getBOMEncoding(bytes) ?? encoding;
  if (known || isAscii(bytes)) return known;
  const found = chardet.detect(bytes, DETECTION).encoding?.replace("-16-", "-16") ?? "utf-8";
  if (found !== "utf-8") onGuess?.(found);
  return found;
}

/** A zero byte suggests UTF-16. A plain loop is several times faster than `every`, which counts in a long log. */
function isAscii(bytes: Uint8Array): boolean {
  let at = 0;
  while (at < bytes.length && bytes[at] > 0 && bytes[at] < 0x80) at++;
  return at === bytes.length;
}

/** Without the byte-order mark. */
export function decodeText(bytes: Uint8Array, decoding: Decoding = {}): string {
  return legacyHookDecode(bytes, encodingOf(bytes, decoding));
}
