import { fileMessages } from "#contract/messages/files.ts";
import { runtimeMessages } from "#contract/messages/runtime.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import { hasRoomToParse } from "#runtime/threads/memory-limit.ts";
import { ImportError } from "../files/import-error.ts";
import { syntaxErrorIn } from "./syntax-error.ts";

type Refuse = (error: ReturnType<typeof syntaxErrorIn>) => Error;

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
    throw error instanceof SyntaxError ? refuse(syntaxErrorIn(text)) : error;
  }
}
