// What the formats that are one large JSON document have in common.

import { jsonMessages } from "#contract/messages/json.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import { headText, utf8Stream } from "../files/entry-text.ts";
import type { Entry } from "../files/file-set.ts";
import { ImportError } from "../files/import-error.ts";
import { JsonCursor } from "./json-cursor.ts";

const HEAD_BYTES = 1 << 16;
const TOKENS = /"((?:[^"\\]|\\.)*)(?:"(\s*:)?|$)|[{}[\]]/g;

/** Calls `read` with the name of each top-level member. It must take the member's value from the cursor. */
export async function readMembers(
  entry: Entry,
  read: (member: string, cursor: JsonCursor) => Promise<void>,
  onProgress?: (share: number) => void,
): Promise<void> {
  const chunks = utf8Stream(entry, onProgress);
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
    throw new ImportError(name, error.reason, error.status);
  };
}

/**
 * The names of the top-level members in the first 64 KiB, or none if the file is no JSON object. A parser would stop at
 * the first syntax error, but a broken file must still be recognised, so that its own reader can say what is wrong.
 */
export async function leadingMembers(entry: Entry): Promise<string[]> {
  const text = (await headText(entry, HEAD_BYTES)).trimStart();
  if (!text.startsWith("{")) return [];
  const members: string[] = [];
  let depth = 0;
  for (const [token, name, colon] of text.matchAll(TOKENS)) {
    if (name === undefined) depth += token === "{" || token === "[" ? 1 : -1;
    else if (depth === 1 && colon) members.push(name);
  }
  return members;
}

/** Those of the entries that have any of these among their `leadingMembers`. */
export async function entriesWithMember(entries: Entry[], members: string[]): Promise<Entry[]> {
  const found: Entry[] = [];
  for (const entry of entries) {
    if ((await leadingMembers(entry)).some((member) => members.includes(member))) found.push(entry);
  }
  return found;
}
