import { type IdRun, parseIdRanges } from "#core/drones/id-ranges.ts";

/** The ids of a text such as `1,5-9`, ascending. Undefined if it holds none, or anything else. */
export function parseIds(text: string): number[] | undefined {
  try {
    const ids = parseIdRanges(text);
    return ids.length > 0 ? Array.from(ids) : undefined;
  } catch {
    return undefined;
  }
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
