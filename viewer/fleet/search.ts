import { ID_COUNT } from "../swarm/shown-swarm.ts";

/** Worst first, which is how the table sorts them. "stale" is a connected drone whose position is old. */
export const STATUSES = ["lost", "stale", "connecting", "connected"] as const;
export type FleetStatus = (typeof STATUSES)[number];

/** A drone matches if it is among the ids and has one of the statuses. Either may be left open. */
export interface Search {
  /** 1 at each wanted id. */
  ids?: Uint8Array;
  statuses?: FleetStatus[];
  /** The first term that means nothing. Such a search matches no drone. */
  notUnderstood?: string;
}

/** Reads text such as `1,5-9 lost`. A status may be cut short, and be in English or in the given words. */
export function parseSearch(text: string, words: Record<FleetStatus, string>): Search {
  const search: Search = {};
  // NFKC turns a Chinese keyboard's full-width digits and commas into plain ones.
  const plain = text.normalize("NFKC").toLowerCase();
  for (const term of plain
    .replace(/\s*[-–~]\s*/g, "-")
    .split(/[\s,;、]+/)
    .filter(Boolean)) {
    const range = rangeOf(term);
    const statuses = STATUSES.filter((status) => status.startsWith(term) || words[status].toLowerCase().includes(term));
    if (range) search.ids = (search.ids ?? new Uint8Array(ID_COUNT)).fill(1, range.first, range.last + 1);
    else if (statuses.length > 0) search.statuses = [...(search.statuses ?? []), ...statuses];
    else return { statuses: [], notUnderstood: term };
  }
  return search;
}

/** `5-` runs to the last id. */
function rangeOf(term: string): { first: number; last: number } | undefined {
  const match = /^(\d+)(-(\d*))?$/.exec(term);
  if (!match) return undefined;
  const ends = [Number(match[1]), match[2] ? Number(match[3] || ID_COUNT - 1) : Number(match[1])];
  const last = Math.max(...ends);
  return last < ID_COUNT ? { first: Math.min(...ends), last } : undefined;
}
