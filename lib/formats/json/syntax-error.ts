// The console uses this too, so it needs nothing of Node's.
import { Tokenizer, TokenParser } from "@streamparser/json";
import { quote } from "#contract/api/validation-issues.ts";
import { jsonMessages } from "#contract/messages/json.ts";
import type { CodedMessage } from "#core/errors/coded-message.ts";

const CHUNK_BYTES = 1 << 16;
const NEWLINE = 0x0a;

/**
 * Where a text that `JSON.parse` refused goes wrong. `line` counts from 1, and `byte` from 0. The engine gives the
 * position only in prose, so a streaming parser finds it: first the chunk, then the byte.
 */
export function syntaxErrorIn(text: string): { line: number; byte: number; fault: CodedMessage } {
  const bytes = new TextEncoder().encode(text);
  const byte = errorOffset(bytes, errorOffset(bytes, 0, CHUNK_BYTES), 1);
  let line = 1;
  for (let at = bytes.indexOf(NEWLINE); at >= 0 && at < byte; at = bytes.indexOf(NEWLINE, at + 1)) line++;
  const [found] = new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes.subarray(byte, byte + 4));
  const fault = found ? jsonMessages.jsonUnexpected({ found: quote(found) }) : jsonMessages.jsonEndsEarly();
  return { line, byte, fault };
}

/** Feeds a parser in steps, from `start` on. Returns where the misplaced token begins, or else the step that failed. */
function errorOffset(bytes: Uint8Array, start: number, stepBytes: number): number {
  const tokenizer = new Tokenizer({ stringBufferSize: CHUNK_BYTES });
  const parser = new TokenParser({ paths: [] });
  let tokenAt: number | undefined;
  tokenizer.onToken = (token) => {
    tokenAt = token.offset;
    parser.write(token);
    tokenAt = undefined;
  };
  let at = start;
  try {
    tokenizer.write(bytes.subarray(0, start));
    for (; at < bytes.length; at += stepBytes) tokenizer.write(bytes.subarray(at, at + stepBytes));
  } catch {
    return stepBytes === 1 ? (tokenAt ?? at) : at;
  }
  return bytes.length;
}
