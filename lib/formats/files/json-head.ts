import { headText } from "./entry-text.ts";
import type { Entry } from "./file-set.ts";

const HEAD_BYTES = 1 << 16;
const TOKENS = /"((?:[^"\\]|\\.)*)(?:"(\s*:)?|$)|[{}[\]]/g;

/** The names of the outermost members, as far as the first bytes show them. None unless it begins as a JSON object. */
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
