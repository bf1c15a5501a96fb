import { idsWhere } from "#core/drones/id-ranges.ts";
import { ID_COUNT } from "../swarm/shown-swarm.ts";

/** Worst first, which is how the table sorts them. "stale" is a connected drone whose position is old. */
export const STATUSES = ["lost", "stale", "connecting", "connected"] as const;
export type FleetStatus = (typeof STATUSES)[number];

/** A drone matches if it is among the ids, and has one of the statuses and one of the owners. Each may be left open. */
export interface Search {
  /** 1 at each wanted id. */
  ids?: Uint8Array;
  statuses?: FleetStatus[];
  /** Places in the list of owners. */
  owners?: number[];
  /** The first term that means nothing. Such a search matches no drone. */
  notUnderstood?: string;
}

/**
 * Reads text such as `1,5-9 lost sequencer`. A word may be cut short, and a status be in English or in the given
 * words. `ownerNames` holds the names that each owner goes by.
 */
export function parseSearch(text: string, words: Record<FleetStatus, string>, ownerNames: string[][] = []): Search {
  const search: Search = {};
  for (const term of termsOf(text)) {
    const range = rangeOf(term);
    const statuses = STATUSES.filter((status) => status.startsWith(term) || words[status].toLowerCase().includes(term));
    const owners = [...ownerNames.keys()].filter((owner) =>
      ownerNames[owner].some((name) => name.toLowerCase().startsWith(term)),
    );
    if (range) search.ids = (search.ids ?? new Uint8Array(ID_COUNT)).fill(1, range.first, range.last + 1);
    else if (statuses.length > 0) search.statuses = [...(search.statuses ?? []), ...statuses];
    else if (owners.length > 0) search.owners = [...(search.owners ?? []), ...owners];
    else return { statuses: [], notUnderstood: term };
  }
  return search;
}

/** The ids of a text such as `1,5-9`, ascending. Undefined if it holds none, or anything else. */
export function parseIds(text: string): number[] | undefined {
  const ranges = termsOf(text).map(rangeOf);
  if (ranges.length === 0 || ranges.includes(undefined)) return undefined;
  return Array.from(idsWhere((id) => ranges.some((range) => range && id >= range.first && id <= range.last)));
}

function termsOf(text: string): string[] {
  // NFKC turns a Chinese keyboard's full-width digits and commas into plain ones.
  const plain = text.normalize("NFKC").toLowerCase();
  return plain
    .replace(/\s*[-–~]\s*/g, "-")
    .split(/[\s,;、]+/)
    .filter(Boolean);
}

/** `5-` runs to the last id. */
function rangeOf(term: string): { first: number; last: number } | undefined {
  const match = /^(\d+)(-(\d*))?$/.exec(term);
  if (!match) return undefined;
  const ends = [Number(match[1]), match[2] ? Number(match[3] || ID_COUNT - 1) : Number(match[1])];
  const last = Math.max(...ends);
  return last < ID_COUNT ? { first: Math.min(...ends), last } : undefined;
}
