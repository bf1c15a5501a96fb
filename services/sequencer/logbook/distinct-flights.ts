// One flight may be in several recordings, whole or in parts.
import type { Heading, RecordedFlight } from "./entry-file.ts";

/** A flight that one recording breaks off is the one that another takes up within this time, as after a restart. */
const LONGEST_BREAK_MS = 120_000;

export interface DistinctFlight {
  /** NaN without a date. */
  fromMs: number;
  toMs: number;
  isLandingSeen: boolean;
  /** In the order of their starts. */
  parts: RecordedFlight[];
}

/** Groups that share no flight, the oldest first. Recordings without a date are the first group. */
export function overlappingRecordings(headings: Heading[]): Heading[][] {
  const groups = [headings.filter(({ startedAtMs }) => startedAtMs === null)];
  const dated = headings.filter(({ startedAtMs }) => startedAtMs !== null);
  let untilMs = Number.NEGATIVE_INFINITY;
  for (const heading of dated.sort((a, b) => Number(a.startedAtMs) - Number(b.startedAtMs))) {
    const fromMs = Number(heading.startedAtMs);
    if (fromMs > untilMs + LONGEST_BREAK_MS) groups.push([]);
    groups.at(-1)?.push(heading);
    untilMs = Math.max(untilMs, fromMs + heading.durationS * 1000);
  }
  return groups;
}

/** Of one group of recordings, the oldest first. */
export function distinctFlights(recorded: RecordedFlight[]): DistinctFlight[] {
  const flights: DistinctFlight[] = [];
  const earlier = new Map<string, DistinctFlight[]>();
  for (const part of recorded.toSorted((a, b) => startMsOf(a) - startMsOf(b))) {
    const { id, name, isLandingSeen } = part;
    const fromMs = startMsOf(part);
    const toMs = fromMs + part.flightTimeS * 1000;
    const keys = name === null ? [`id ${id}`] : [`name ${name}`, `id ${id}`];
    let flight = keys.flatMap((key) => earlier.get(key) ?? []).find((other) => isPartOf(other, part));
    if (!flight) {
      flight = { fromMs, toMs, isLandingSeen, parts: [] };
      flights.push(flight);
    }
    if (toMs > flight.toMs) Object.assign(flight, { toMs, isLandingSeen });
    flight.parts.push(part);
    for (const key of keys) if (!earlier.get(key)?.push(flight)) earlier.set(key, [flight]);
  }
  return flights;
}

/** The part that says which aircraft flew: a folder's name counts for less than what was heard on the field. */
export function identityOf({ parts }: DistinctFlight): RecordedFlight {
  const trustOf = ({ recording, name }: RecordedFlight): number => (recording.isImportedLog ? 0 : 2) + (name ? 1 : 0);
  return parts.reduce((best, part) => (trustOf(part) > trustOf(best) ? part : best));
}

function startMsOf({ recording, takeOffS }: RecordedFlight): number {
  return (recording.startedAtMs ?? Number.NaN) + takeOffS * 1000;
}

function isPartOf(flight: DistinctFlight, part: RecordedFlight): boolean {
  if (!flight.parts.every((other) => mayBeOneAircraft(other, part))) return false;
  const fromMs = startMsOf(part);
  if (Number.isNaN(fromMs)) return fingerprintOf(flight.parts[0]) === fingerprintOf(part);
  const overlapMs = flight.toMs - fromMs;
  if (!flight.isLandingSeen && !part.isTakeOffSeen) return overlapMs > -LONGEST_BREAK_MS;
  // Where two clocks differ, one flight's end may overlap the next one's start.
  return overlapMs >= Math.min(flight.toMs - flight.fromMs, part.flightTimeS * 1000) / 2;
}

/** They share an id or a name. A log's folder need not be named as its aircraft is on the field. */
function mayBeOneAircraft(a: RecordedFlight, b: RecordedFlight): boolean {
  const areNamedApart = a.name !== null && b.name !== null && a.name !== b.name;
  return a.isSimulated === b.isSimulated && !(areNamedApart && a.recording.isImportedLog === b.recording.isImportedLog);
}

/** Without a date, only a copy can be recognised. */
function fingerprintOf({ recording, takeOffS, flightTimeS, drainedPercent, drainedV }: RecordedFlight): string {
  return [recording.durationS, takeOffS, flightTimeS, drainedPercent, drainedV].join();
}
