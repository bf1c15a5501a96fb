import { MAX_DRONES } from "./columns.ts";

/** Consecutive ids, both ends included. */
export interface IdRun {
  first: number;
  last: number;
}

/**
 * Reads a list such as `1,5-9` as ascending ids without repeats. Every field, flag and parameter that takes ids is read
 * here. Throws a `RangeError` that names what is wrong.
 */
export function parseIdRanges(text: string): Uint16Array {
  const isListed = new Uint8Array(MAX_DRONES);
  for (const term of termsOf(text)) {
    const run = runOf(term);
    if (!run) throw new RangeError(`"${term}" is neither an id nor a range. Write ids like 1,5-9`);
    const { first, last } = run;
    if (last < first) throw new RangeError(`${term} runs backwards. Write it as ${last}-${first}`);
    if (last >= MAX_DRONES) throw new RangeError(`${last} is too high. Ids go from 0 to ${MAX_DRONES - 1}`);
    isListed.fill(1, first, last + 1);
  }
  return idsWhere((id) => isListed[id] === 1);
}

/** Splits a list at commas, semicolons and spaces, as any keyboard types them, and writes each range with a hyphen. */
export function termsOf(text: string): string[] {
  // NFKC turns a Chinese keyboard's full-width digits and punctuation into plain ones.
  return text
    .normalize("NFKC")
    .replace(/\s+/g, " ")
    .replace(/ ?(?:[-‐–−~〜至到]|——?) ?/g, "-")
    .split(/[ ,;、]+/)
    .filter(Boolean);
}

/** The ends of a term such as `7` or `5-9`, as written: they may be too high, or the wrong way round. */
export function runOf(term: string): IdRun | undefined {
  const [, first, last = first] = /^(\d+)(?:-(\d+))?$/.exec(term) ?? [];
  return first === undefined ? undefined : { first: Number(first), last: Number(last) };
}

/** All ids that pass a test, ascending. */
export function idsWhere(test: (id: number) => boolean): Uint16Array {
  const ids = new Uint16Array(MAX_DRONES);
  let count = 0;
  for (let id = 0; id < MAX_DRONES; id++) if (test(id)) ids[count++] = id;
  return ids.slice(0, count);
}

/** As `ids.filter`, which is several times slower, since it gathers into a list that grows. */
export function filterIds(ids: Uint16Array, test: (id: number) => boolean): Uint16Array {
  const kept = new Uint16Array(ids.length);
  let count = 0;
  for (let row = 0; row < ids.length; row++) if (test(ids[row])) kept[count++] = ids[row];
  return kept.subarray(0, count);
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
