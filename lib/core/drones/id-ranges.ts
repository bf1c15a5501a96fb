import { MAX_DRONES } from "./columns.ts";

/** Reads a list such as `1,5-9` as ascending ids without repeats. Throws a `RangeError` that names what is wrong. */
export function parseIdRanges(text: string): Uint16Array {
  const isListed = new Uint8Array(MAX_DRONES);
  for (const item of text.split(/[,，]/).filter((part) => part.trim() !== "")) {
    const match = /^\s*(\d+)\s*(?:[-–]\s*(\d+)\s*)?$/.exec(item);
    if (!match) throw new RangeError(`"${item.trim()}" is neither an id nor a range. Write ids like 1,5-9`);
    const first = Number(match[1]);
    const last = Number(match[2] ?? first);
    if (last < first) throw new RangeError(`${item.trim()} runs backwards. Write it as ${last}-${first}`);
    if (last >= MAX_DRONES)
      throw new RangeError(`${match[2] ?? first} is too high. Ids go from 0 to ${MAX_DRONES - 1}`);
    isListed.fill(1, first, last + 1);
  }
  return idsWhere((id) => isListed[id] === 1);
}

/** All ids that pass a test, ascending. */
export function idsWhere(test: (id: number) => boolean): Uint16Array {
  const ids = new Uint16Array(MAX_DRONES);
  let count = 0;
  for (let id = 0; id < MAX_DRONES; id++) if (test(id)) ids[count++] = id;
  return ids.slice(0, count);
}

/** Writes ids, in any order, as a list such as `1,5-9`. */
export function formatIdRanges(ids: Iterable<number>): string {
  const sorted = [...new Set(ids)].sort((a, b) => a - b);
  const ranges: string[] = [];
  for (let first = 0, last = 0; first < sorted.length; first = ++last) {
    while (sorted[last + 1] === sorted[last] + 1) last++;
    ranges.push(first === last ? `${sorted[first]}` : `${sorted[first]}-${sorted[last]}`);
  }
  return ranges.join(",");
}
