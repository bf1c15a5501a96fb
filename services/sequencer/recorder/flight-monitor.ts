import type { RecordingSource } from "#contract/api/show-schemas.ts";
import { withoutDrivenAircraft } from "#contract/telemetry/aircraft-update.ts";
import { nowMs } from "#core/time/clock.ts";
import type { NewEvent } from "#formats/recording/event-log.ts";
import { type AircraftUpdate, AircraftUpdateSchema, CommandsLoggedSchema, type Problem } from "#proto";
import type { Bus } from "#runtime/bus/bus.ts";
import { HEARTBEAT_MS } from "#runtime/service/peers.ts";
import { commandEvent } from "./command-events.ts";
import type { RecordingClock } from "./recording-clock.ts";

/** A snapshot that is older is from a state service that has gone. */
const SILENT_AFTER_MS = HEARTBEAT_MS * 3;
/** A gateway sends a batch again until control has stored it. */
const REMEMBERED_COMMANDS = 1000;
const ENTRY_BYTES = 1024;
const TEXT_BYTES = 200;

/** `atMs` is a log time, and `bytes` roughly its size in memory. Of `aircraft`, the latest replaces all before it. */
export type FlightEntry = { atMs: number; bytes: number } & (
  | { kind: "aircraft" | "aircraftChanges"; update: AircraftUpdate }
  | { kind: "events"; events: NewEvent[] }
);

type Heard = { receivedAtMs: number } & ({ update: AircraftUpdate } | { events: NewEvent[] });

/** Hears the aircraft's telemetry and the operators' commands. It always listens, so that a new recording has the first. */
export class FlightMonitor {
  /** Called before the followers, so that one that it adds has even an aircraft's first message. */
  onAircraft: () => void = () => {};
  readonly #listeners = new Set<(heard: Heard) => void>();
  readonly #commandIds = new Set<string>();
  #snapshot: Heard | undefined;

  /** `problems` gives those that stand. */
  constructor(bus: Bus, problems: () => readonly Problem[]) {
    bus.subscribe(AircraftUpdateSchema, (update) => {
      const heard = { update, receivedAtMs: nowMs() };
      if (update.changes) this.onAircraft();
      if (update.snapshot) this.#snapshot = heard;
      this.#emit(heard);
    });
    bus.subscribe(CommandsLoggedSchema, ({ commands }) => {
      const unheard = commands.filter(({ id }) => !this.#commandIds.has(id));
      for (const { id } of unheard) this.#commandIds.add(id);
      for (const id of [...this.#commandIds].slice(0, -REMEMBERED_COMMANDS)) this.#commandIds.delete(id);
      this.addEvents(unheard.map((command) => commandEvent(command, problems())));
    });
  }

  /** For every recording that is under way. `atMs` is on the local clock. */
  addEvents(events: NewEvent[], atMs = nowMs()): void {
    if (events.length > 0) this.#emit({ events, receivedAtMs: atMs });
  }

  /** Emits the latest snapshot, then all that is heard. Returns the function that unsubscribes. */
  follow(source: RecordingSource, clock: RecordingClock, take: (entry: FlightEntry) => void): () => void {
    const listener = (heard: Heard): void => take(entryOf(heard, source, clock));
    this.#listeners.add(listener);
    if (this.#snapshot && nowMs() - this.#snapshot.receivedAtMs < SILENT_AFTER_MS) listener(this.#snapshot);
    return () => this.#listeners.delete(listener);
  }

  #emit(heard: Heard): void {
    for (const listener of this.#listeners) listener(heard);
  }
}

function entryOf(heard: Heard, source: RecordingSource, clock: RecordingClock): FlightEntry {
  if ("events" in heard) {
    const { events, receivedAtMs } = heard;
    return { kind: "events", events, atMs: clock.timeOfLocal(receivedAtMs), bytes: ENTRY_BYTES * events.length };
  }
  const { update, receivedAtMs } = heard;
  const { snapshot, changes } = update;
  const atMs = clock.timeOfState(update, receivedAtMs);
  // Decoded columns are views of the whole message.
  const messageBytes = (snapshot?.ids ?? changes?.sampleIds)?.buffer.byteLength ?? 0;
  const bytes = ENTRY_BYTES + messageBytes + TEXT_BYTES * (changes?.texts.length ?? 0);
  if (!snapshot) return { kind: "aircraftChanges", update, atMs, bytes };
  const own = source === "live" ? update : { ...update, snapshot: withoutDrivenAircraft(snapshot) };
  return { kind: "aircraft", update: own, atMs, bytes };
}
