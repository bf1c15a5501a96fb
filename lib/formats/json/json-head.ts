import { headText } from "../files/entry-text.ts";
import type { Entry } from "../files/file-set.ts";

const HEAD_BYTES = 1 << 16;
const TOKENS = /"((?:[^"\\]|\\.)*)(?:"(\s*:)?|$)|[{}[\]]/g;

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
