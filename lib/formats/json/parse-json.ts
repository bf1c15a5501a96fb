import { Tokenizer, TokenParser } from "@streamparser/json";
import { quote } from "#contract/api/validation-issues.ts";
import { fileMessages } from "#contract/messages/files.ts";
import { jsonMessages } from "#contract/messages/json.ts";
import { runtimeMessages } from "#contract/messages/runtime.ts";
import type { CodedMessage } from "#core/errors/coded-message.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import { hasRoomToParse } from "#runtime/threads/memory-limit.ts";
import { ImportError } from "../files/import-error.ts";

const CHUNK_BYTES = 1 << 16;

/** `line` counts from 1, and `byte` from 0. */
type Refuse = (error: { line: number; byte: number; fault: CodedMessage }) => Error;

/** `JSON.parse` for a whole file. Throws a 400 with the line, or a 413 if the result would pass `mostBytes` of memory. */
export function parseJsonFile(text: string, entry: string, mostBytes?: number): unknown {
  if (!hasRoomToParse(text, mostBytes)) throw new ImportError(entry, runtimeMessages.outOfMemory(), 413);
  return parse(
    text,
    ({ line, fault }) => new ImportError({ entry, line }, fileMessages.fileNotJson({ reason: fault })),
  );
}

/** `JSON.parse` for a part of a document. Throws what `refuse` makes of a syntax error, or a 413. */
export function parseJson(text: string, refuse: Refuse): unknown {
  if (!hasRoomToParse(text)) throw new RequestFailure(413, runtimeMessages.outOfMemory());
  return parse(text, refuse);
}

function parse(text: string, refuse: Refuse): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
  }
  // The engine gives the position only in prose, so a streaming parser finds it: first the chunk, then the byte.
  const bytes = Buffer.from(text);
  const byte = errorOffset(bytes, errorOffset(bytes, 0, CHUNK_BYTES), 1);
  let line = 1;
  for (let at = bytes.indexOf("\n"); at >= 0 && at < byte; at = bytes.indexOf("\n", at + 1)) line++;
  const [found] = bytes.toString("utf8", byte, byte + 4);
  const fault = found ? jsonMessages.jsonUnexpected({ found: quote(found) }) : jsonMessages.jsonEndsEarly();
  throw refuse({ line, byte, fault });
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
