import { MAX_DRONES } from "#core/drones/columns.ts";
import type { Section, Track } from "#model/curves/section-pack.ts";

/** The `from` of a run that takes the next new sections. */
const NEW = -1;

/** `count` consecutive sections, starting at index `from` of the replaced track. */
type Run = [from: number, count: number];

/** A splice of a show's tracks. A new track may reuse sections of the one that it replaces. */
export interface TrackChange {
  at: number;
  removed: number;
  tracks: Array<{ name: string; runs: Run[] }>;
}

/** Diffs by identity, since tracks and sections are immutable. */
export function changeBetween(before: Track[], after: Track[]): { change: TrackChange; fresh: Section[] } {
  const shorter = Math.min(before.length, after.length);
  let at = 0;
  while (at < shorter && before[at] === after[at]) at++;
  let tail = 0;
  while (at + tail < shorter && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  const replaced = before.slice(at, before.length - tail);

  const fresh: Section[] = [];
  // Not cleared between tracks: a stale index fails the identity check.
  const placeOfDrone = new Uint16Array(MAX_DRONES);
  const tracks = after.slice(at, after.length - tail).map(({ name, sections }, track) => {
    const old = replaced[track]?.sections ?? [];
    for (let place = 0; place < old.length; place++) placeOfDrone[old[place].droneId] = place;
    const runs: Run[] = [];
    for (const section of sections) {
      const place = placeOfDrone[section.droneId];
      const from = old[place] === section ? place : NEW;
      if (from === NEW) fresh.push(section);
      const last = runs.at(-1);
      if (last && from === (last[0] === NEW ? NEW : last[0] + last[1])) last[1]++;
      else runs.push([from, 1]);
    }
    return { name, runs };
  });
  return { change: { at, removed: replaced.length, tracks }, fresh };
}

export function applyChange(before: Track[], { at, removed, tracks }: TrackChange, fresh: Section[]): Track[] {
  let nextFresh = 0;
  const changed = tracks.map(({ name, runs }, track) => {
    const sections: Section[] = [];
    for (const [from, count] of runs) {
      for (let i = 0; i < count; i++) {
        sections.push(from === NEW ? fresh[nextFresh++] : before[at + track].sections[from + i]);
      }
    }
    return { name, sections };
  });
  return before.slice(0, at).concat(changed, before.slice(at + removed));
}

export function haveSameSections(a: Track[], b: Track[]): boolean {
  return a.length === b.length && a.every(({ sections }, track) => sections === b[track].sections);
}
