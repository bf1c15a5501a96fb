import type { HealthState } from "#client/index.ts";
import { REASON_CODES, REASONS } from "#contract/health/reasons.ts";
import { MAX_DRONES } from "#core/drones/columns.ts";
import { type IdRun, runOf, termsOf } from "#core/drones/id-ranges.ts";
import type { AircraftNames } from "#session/picture/picture-source.ts";
import { HEALTH_LABELS, WORST_FIRST } from "../coloring/health-labels.ts";

/** Worst first, which is how the table sorts them. "stale" is a connected drone whose position is old. */
export const STATUSES = ["lost", "stale", "connecting", "connected"] as const;
export type FleetStatus = (typeof STATUSES)[number];

/** A drone matches if it is among the ids, and has one of each of the other lists. Each may be left open. */
export interface Search {
  /** 1 at each wanted id. */
  ids?: Uint8Array;
  statuses?: FleetStatus[];
  /** Indices into the list of owners. */
  owners?: number[];
  states?: HealthState[];
  /** Codes of health's reasons. */
  reasons?: string[];
  /** The first term that could not be parsed. Such a search matches no drone. */
  notUnderstood?: string;
}

/** Word by word, this would ask for ready drones that have a reason, and so find none. */
const NOT_READY = ["not ready", "未就绪"];

const REASON_TEXTS = REASON_CODES.map((code) => {
  const { en, zh } = REASONS[code].label;
  return { code, text: searchForm(`${code} ${en} ${zh}`) };
});

/**
 * Reads text such as `1,5-9 lost sequencer`, `battery low` or `net-b`. A word may be cut short, and a status be in
 * English or in the given words. `ownerNames` holds the names that each owner goes by.
 */
export function parseSearch(
  text: string,
  words: Record<FleetStatus, string>,
  ownerNames: string[][] = [],
  names: AircraftNames = new Map(),
): Search {
  const search: Search = {};
  const addIds = (first: number, last = first): void => {
    search.ids = (search.ids ?? new Uint8Array(MAX_DRONES)).fill(1, first, last + 1);
  };
  const terms: string[] = [];
  for (const term of termsOf(text.toLowerCase())) {
    // Skybrush Server names drones like 07, and an offset may give that one another id.
    const range = /^0\d+$/.test(term) && idsNamed(term, names).length > 0 ? undefined : rangeOf(term);
    if (range) addIds(range.first, range.last);
    else terms.push(term);
  }
  if (NOT_READY.includes(terms.join(" ")))
    return { ...search, states: WORST_FIRST.filter((state) => state !== "ready") };
  // Taken apart, "RC link lost" would ask for the lost drones.
  const spelledOut = terms.length > 1 ? reasonsWith(terms) : [];
  if (spelledOut.length > 0) return { ...search, reasons: spelledOut };

  for (const term of terms) {
    const statuses = STATUSES.filter((status) => status.startsWith(term) || words[status].toLowerCase().includes(term));
    const owners = [...ownerNames.keys()].filter((owner) =>
      ownerNames[owner].some((name) => name.toLowerCase().startsWith(term)),
    );
    const states = WORST_FIRST.filter((state) => state.startsWith(term) || HEALTH_LABELS[state].zh.startsWith(term));
    const reasons = reasonsWith([term]);
    if (statuses.length > 0) search.statuses = [...(search.statuses ?? []), ...statuses];
    else if (owners.length > 0) search.owners = [...(search.owners ?? []), ...owners];
    else if (states.length > 0) search.states = [...(search.states ?? []), ...states];
    else if (reasons.length > 0) search.reasons = [...(search.reasons ?? []), ...reasons];
    else {
      const ids = idsNamed(term, names);
      if (ids.length === 0) return { statuses: [], notUnderstood: term };
      for (const id of ids) addIds(id);
    }
  }
  return search;
}

/** An English term must begin a word. Chinese has no spaces to go by. */
function reasonsWith(terms: string[]): string[] {
  const parts = terms.map((term) => (/^\p{Script=Han}/u.test(term) ? term : ` ${term}`));
  return REASON_TEXTS.filter(({ text }) => parts.every((part) => ` ${text}`.includes(part))).map(({ code }) => code);
}

/** A whole name finds its own drone, and not every longer name too. */
function idsNamed(term: string, names: AircraftNames): number[] {
  const holding = Array.from(names, ([id, name]) => ({ id, name: searchForm(name) })).filter(({ name }) =>
    name.includes(term),
  );
  const whole = holding.filter(({ name }) => name === term);
  return (whole.length > 0 ? whole : holding).map(({ id }) => id);
}

function searchForm(text: string): string {
  return termsOf(text.toLowerCase()).join(" ");
}

/** A search is read while it is typed, so `20-` runs to the last id, and `20-2` is turned round. */
function rangeOf(term: string): IdRun | undefined {
  const run = runOf(term.replace(/-$/, `-${MAX_DRONES - 1}`));
  if (!run || Math.max(run.first, run.last) >= MAX_DRONES) return undefined;
  return run.first <= run.last ? run : { first: run.last, last: run.first };
}
