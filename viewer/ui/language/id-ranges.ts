import { MAX_DRONES } from "#core/drones/columns.ts";
import { idsWhere } from "#core/drones/id-ranges.ts";

/** The ids of a text such as `1,5-9`, ascending. Undefined if it holds none, or anything else. */
export function parseIds(text: string): number[] | undefined {
  const ranges = termsOf(text).map(rangeOf);
  if (ranges.length === 0 || ranges.includes(undefined)) return undefined;
  return Array.from(idsWhere((id) => ranges.some((range) => range && id >= range.first && id <= range.last)));
}

export function termsOf(text: string): string[] {
  // NFKC turns a Chinese keyboard's full-width digits and commas into plain ones.
  const plain = text.normalize("NFKC").toLowerCase();
  return plain
    .replace(/\s*[-–~]\s*/g, "-")
    .split(/[\s,;、]+/)
    .filter(Boolean);
}

/** `5-` runs to the last id. */
export function rangeOf(term: string): { first: number; last: number } | undefined {
  const match = /^(\d+)(-(\d*))?$/.exec(term);
  if (!match) return undefined;
  const ends = [Number(match[1]), match[2] ? Number(match[3] || MAX_DRONES - 1) : Number(match[1])];
  const last = Math.max(...ends);
  return last < MAX_DRONES ? { first: Math.min(...ends), last } : undefined;
}

/** Consecutive ids, both ends included. */
export interface IdRun {
  first: number;
  last: number;
}

export function runsOf(ascendingIds: Iterable<number>): IdRun[] {
  const runs: IdRun[] = [];
  for (const id of ascendingIds) {
    const run = runs.at(-1);
    if (run?.last === id - 1) run.last = id;
    else runs.push({ first: id, last: id });
  }
  return runs;
}

export function textFromRun({ first, last }: IdRun): string {
  return first === last ? `${first}` : `${first}–${last}`;
}

/** Like `1, 5–9`, which the fleet's search reads. */
export function textFromIds(ascendingIds: Iterable<number>): string {
  return runsOf(ascendingIds).map(textFromRun).join(", ");
}
