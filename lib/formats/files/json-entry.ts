// What the formats that are one large JSON document have in common.

import { RequestFailure } from "#core/errors/request-failure.ts";
import { JsonCursor } from "#model/shows/json-cursor.ts";
import { utf8Stream } from "./entry-text.ts";
import type { Entry } from "./file-set.ts";
import { ImportError } from "./import-error.ts";

/** Hands over the name of each outermost member. `read` takes its value from the cursor. */
export async function readMembers(
  entry: Entry,
  read: (member: string, cursor: JsonCursor) => Promise<void>,
  onProgress?: (share: number) => void,
): Promise<void> {
  const chunks = reported(entry, onProgress);
  const cursor = new JsonCursor(chunks);
  try {
    await cursor.skipByteOrderMark();
    for await (const member of cursor.members("The document")) await read(member, cursor);
    await cursor.end();
  } finally {
    await chunks.return(undefined);
  }
}

/** For a `catch`: makes a refusal name its file, unless it already does. */
export function blaming({ name }: Entry): (error: unknown) => never {
  return (error) => {
    if (error instanceof ImportError || !(error instanceof RequestFailure)) throw error;
    throw new ImportError({ entry: name }, error.message, error.status);
  };
}

async function* reported(entry: Entry, onProgress?: (share: number) => void): AsyncGenerator<Uint8Array> {
  let readBytes = 0;
  for await (const chunk of utf8Stream(entry)) {
    readBytes += chunk.length;
    onProgress?.(readBytes / entry.sizeBytes);
    yield chunk;
  }
}
