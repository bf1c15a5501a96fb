import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import type { Grounding, LogbookAircraft, LogbookFlight } from "#contract/api/logbook-schemas.ts";
import type { AircraftFlights } from "#contract/api/review-schemas.ts";
import { groundingFinder } from "#contract/health/groundings.ts";
import { logbookMessages } from "#contract/messages/logbook.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import { writeAtomically } from "#runtime/storage/atomic-file.ts";
import { type DistinctFlight, distinctFlights, identityOf, overlappingRecordings } from "./distinct-flights.ts";
import { checkedHeadingOf, encodeEntry, flightsIn, type Heading, type RecordedFlight } from "./entry-file.ts";
import { type Ranked, rankAircraft } from "./outliers.ts";
import { addFlight, emptyTotals, figuresOf, fullestFirst, keyOf, type Totals } from "./totals.ts";

const ENTRY_EXTENSION = ".jsonl";

type Fleet = Map<string, Totals>;

/** The logbook's files, one for each recording. Only each aircraft's totals are in memory. Calls must not overlap. */
export class LogbookFolder {
  readonly #path: string;
  readonly #headings = new Map<string, Heading>();
  /** Entries that are not on disk yet, as when it is full. */
  readonly #unsaved = new Map<string, Buffer>();
  /** All but the latest group of recordings, so that a new flight costs only its own night. */
  #settled: { groups: Heading[][]; fleet: Fleet } = { groups: [], fleet: new Map() };
  #current: { fleet: Fleet; ranked: Ranked[] } | undefined;

  constructor(path: string) {
    this.#path = path;
  }

  /** Gives the stamps of the entries and the paths of damaged ones, by their recording's id. */
  async open(): Promise<Record<"stamps" | "damaged", Map<string, string>>> {
    const [stamps, damaged] = [new Map<string, string>(), new Map<string, string>()];
    const names = await readdir(this.#path).catch((): string[] => []);
    for (const name of names.filter((one) => one.endsWith(ENTRY_EXTENSION))) {
      const recordingId = name.slice(0, -ENTRY_EXTENSION.length);
      const heading = await this.#read(recordingId).then(checkedHeadingOf, () => undefined);
      if (heading) {
        this.#headings.set(recordingId, { ...heading, recordingId });
        stamps.set(recordingId, heading.stamp);
      } else damaged.set(recordingId, join(this.#path, name));
    }
    return { stamps, damaged };
  }

  /** It replaces the recording's earlier entry, and counts at once. `save` makes it last. */
  enter(heading: Heading, fleet: AircraftFlights[]): void {
    this.#unsaved.set(heading.recordingId, encodeEntry(heading, fleet));
    this.#headings.set(heading.recordingId, heading);
    this.#current = undefined;
  }

  async save(): Promise<void> {
    for (const [recordingId, file] of this.#unsaved) {
      await writeAtomically(join(this.#path, recordingId + ENTRY_EXTENSION), file);
      this.#unsaved.delete(recordingId);
    }
  }

  /** A grounded aircraft that has no flight is listed too. `groundings` is unset if they are not known. */
  async aircraft(groundings: Grounding[] | undefined): Promise<LogbookAircraft[]> {
    const { ranked } = await this.#total();
    const groundingOf = groundingFinder(groundings ?? []);
    const rowOf = ({ totals, outliers }: Ranked): LogbookAircraft => {
      const { id, name, isSimulated, flights } = totals;
      const grounding = groundingOf(id, name) ?? null;
      return {
        ...{ key: keyOf(totals), id, name, isSimulated, flights, ...figuresOf(totals) },
        ...{ lastFlownAt: utcOf(totals.lastFlownAtMs), outliers },
        ...{ isGrounded: groundings ? grounding !== null : null, grounding },
      };
    };
    const rows = ranked.map(rowOf);
    const listed = new Set(rows.map(({ grounding }) => grounding));
    const unflown = (groundings ?? [])
      .filter((grounding) => !listed.has(grounding))
      .map((grounding) => rowOf({ totals: emptyTotals({ ...grounding, isSimulated: false }), outliers: [] }));
    return [...rows, ...unflown].sort((a, b) => Number(a.isSimulated) - Number(b.isSimulated));
  }

  async flightsOf(key: string, existingIds: Set<string>): Promise<LogbookFlight[]> {
    const totals = (await this.#total()).fleet.get(key);
    if (!totals) throw new RequestFailure(404, logbookMessages.notInLogbook());
    const flights: DistinctFlight[] = [];
    for (const group of this.#groups()) flights.push(...(await this.#flightsIn(group, totals.ids)));
    const own = flights.filter((flight) => keyOf(identityOf(flight)) === key);
    return own.reverse().map((flight) => ({
      takeOffAt: utcOf(flight.fromMs),
      isWhole: flight.parts.some((part) => part.isTakeOffSeen) && flight.parts.some((part) => part.isLandingSeen),
      ...figuresOf(addFlight(emptyTotals(totals), flight)),
      recordings: fullestFirst(flight)
        .map(({ recording, id, takeOffS }) => ({ id: recording.recordingId, droneId: id, takeOffS }))
        .filter(({ id }) => existingIds.has(id)),
    }));
  }

  async #total(): Promise<{ fleet: Fleet; ranked: Ranked[] }> {
    if (this.#current) return this.#current;
    const groups = this.#groups();
    const latest = groups.pop() ?? [];
    const isUnchanged = (group: Heading[], at: number): boolean =>
      group.length === groups[at]?.length && group.every((heading) => groups[at].includes(heading));
    if (!this.#settled.groups.every(isUnchanged)) this.#settled = { groups: [], fleet: new Map() };
    for (const group of groups.slice(this.#settled.groups.length)) {
      addFlights(this.#settled.fleet, await this.#flightsIn(group));
      this.#settled.groups.push(group);
    }
    const fleet = structuredClone(this.#settled.fleet);
    addFlights(fleet, await this.#flightsIn(latest));
    const ranked = [false, true].flatMap((isSimulated) =>
      rankAircraft([...fleet.values()].filter((totals) => totals.isSimulated === isSimulated)),
    );
    this.#current = { fleet, ranked };
    return this.#current;
  }

  #groups(): Heading[][] {
    return overlappingRecordings([...this.#headings.values()]);
  }

  async #flightsIn(group: Heading[], ids?: Set<number>): Promise<DistinctFlight[]> {
    const recorded: RecordedFlight[][] = [];
    for (const heading of group) recorded.push(flightsIn(await this.#read(heading.recordingId), heading, ids));
    return distinctFlights(recorded.flat());
  }

  async #read(recordingId: string): Promise<Buffer> {
    return this.#unsaved.get(recordingId) ?? readFile(join(this.#path, recordingId + ENTRY_EXTENSION));
  }
}

function addFlights(fleet: Fleet, flights: DistinctFlight[]): void {
  for (const flight of flights) {
    const identity = identityOf(flight);
    const key = keyOf(identity);
    fleet.set(key, addFlight(fleet.get(key) ?? emptyTotals(identity), flight));
  }
}

function utcOf(unixMs: number): string | null {
  return Number.isNaN(unixMs) ? null : new Date(unixMs).toISOString();
}
