import { MAX_DRONES } from "#core/drones/columns.ts";
import { type IdRun, runOf, termsOf } from "#core/drones/id-ranges.ts";

/** Worst first, which is how the table sorts them. "stale" is a connected drone whose position is old. */
export const STATUSES = ["lost", "stale", "connecting", "connected"] as const;
export type FleetStatus = (typeof STATUSES)[number];

/** A drone matches if it is among the ids, and has one of the statuses and one of the owners. Each may be left open. */
export interface Search {
  /** 1 at each wanted id. */
  ids?: Uint8Array;
  statuses?: FleetStatus[];
  /** Indices into the list of owners. */
  owners?: number[];
  /** The first term that could not be parsed. Such a search matches no drone. */
  notUnderstood?: string;
}

/**
 * Reads text such as `1,5-9 lost sequencer`. A word may be cut short, and a status be in English or in the given
 * words. `ownerNames` holds the names that each owner goes by.
 */
export function parseSearch(text: string, words: Record<FleetStatus, string>, ownerNames: string[][] = []): Search {
  const search: Search = {};
  for (const term of termsOf(text.toLowerCase())) {
    const range = rangeOf(term);
    const statuses = STATUSES.filter((status) => status.startsWith(term) || words[status].toLowerCase().includes(term));
    const owners = [...ownerNames.keys()].filter((owner) =>
      ownerNames[owner].some((name) => name.toLowerCase().startsWith(term)),
    );
    if (range) search.ids = (search.ids ?? new Uint8Array(MAX_DRONES)).fill(1, range.first, range.last + 1);
    else if (statuses.length > 0) search.statuses = [...(search.statuses ?? []), ...statuses];
    else if (owners.length > 0) search.owners = [...(search.owners ?? []), ...owners];
    else return { statuses: [], notUnderstood: term };
  }
  return search;
}

/** A search is read while it is typed, so `20-` runs to the last id, and `20-2` is turned round. */
function rangeOf(term: string): IdRun | undefined {
  const run = runOf(term.replace(/-$/, `-${MAX_DRONES - 1}`));
  if (!run || Math.max(run.first, run.last) >= MAX_DRONES) return undefined;
  return run.first <= run.last ? run : { first: run.last, last: run.first };
}
