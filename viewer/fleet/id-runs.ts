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
