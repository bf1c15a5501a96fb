import { messageOf } from "#core/errors/caught.ts";
import { hasRoomToParse, OUT_OF_MEMORY } from "#runtime/threads/memory-limit.ts";
import { ImportError } from "./import-error.ts";

/** Room for a track of the most points, each with its time. */
const MOST_PARSED_BYTES = 256 * 2 ** 20;

/** What the outermost element of a KML file may be. */
export const KML_ROOTS = ["kml", "Document", "Folder", "Placemark"];

export function parseJson(text: string, entry: string): unknown {
  if (!hasRoomToParse(text, MOST_PARSED_BYTES)) throw new ImportError({ entry }, OUT_OF_MEMORY, 413);
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new ImportError({ entry }, `It is not valid JSON (${messageOf(error)}). Export it again.`);
  }
}

/** The leaves of GeoJSON's collections and of lists, in order. */
export function flattened(root: unknown, member: "features" | "geometries"): unknown[] {
  const found = [];
  for (const pending = [root]; pending.length > 0; ) {
    const next = pending.pop();
    const children: unknown = Array.isArray(next) ? next : Object(next)[member];
    if (Array.isArray(children)) for (const child of children.toReversed()) pending.push(child);
    else if (next !== null && next !== undefined) found.push(next);
  }
  return found;
}
