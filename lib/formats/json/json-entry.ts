// What the formats that are one large JSON document have in common.

import { jsonMessages } from "#contract/messages/json.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import { utf8Stream } from "../files/entry-text.ts";
import type { Entry } from "../files/file-set.ts";
import { ImportError } from "../files/import-error.ts";
import { JsonCursor } from "./json-cursor.ts";

/** Calls `read` with the name of each top-level member. It must take the member's value from the cursor. */
export async function readMembers(
  entry: Entry,
  read: (member: string, cursor: JsonCursor) => Promise<void>,
  onProgress?: (share: number) => void,
): Promise<void> {
  const chunks = withProgress(entry, onProgress);
  const cursor = new JsonCursor(chunks);
  try {
    await cursor.skipByteOrderMark();
    for await (const member of cursor.members(jsonMessages.jsonDocument())) await read(member, cursor);
    await cursor.end();
  } finally {
    await chunks.return(undefined);
  }
}

/** For a `catch`: makes a refusal name its file, unless it already does. */
export function namingFile({ name }: Entry): (error: unknown) => never {
  return (error) => {
    if (error instanceof ImportError || !(error instanceof RequestFailure)) throw error;
    throw new ImportError({ entry: name }, error.reason, error.status);
  };
}

async function* withProgress(entry: Entry, onProgress?: (share: number) => void): AsyncGenerator<Uint8Array> {
  let readBytes = 0;
  for await (const chunk of utf8Stream(entry)) {
    readBytes += chunk.length;
    onProgress?.(readBytes / entry.sizeBytes);
    yield chunk;
  }
}
