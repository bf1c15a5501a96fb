import { isDeepStrictEqual } from "node:util";
import { create, equals } from "@bufbuild/protobuf";
import type { RecordingSource } from "#contract/api/show-schemas.ts";
import type { Terrain } from "#contract/api/venue-schemas.ts";
import { venueCodec } from "#contract/wire/codecs.ts";
import { columnOf, MAX_DRONES } from "#core/drones/columns.ts";
import { nowMs } from "#core/time/clock.ts";
import {
  type Binding,
  BindingStatus,
  ComparisonSchema,
  IngestReportSchema,
  type Limits,
  type LimitsInForce,
  LimitsInForceSchema,
  LimitsSchema,
  OwnershipSchema,
  type Roster,
  RosterSchema,
  SafetyService,
  type StageStatus,
  StageStatusSchema,
  StateService,
  VenueService,
  type VenueState,
  VenueStateSchema,
} from "#proto";
import type { Bus } from "#runtime/bus/bus.ts";
import { HEARTBEAT_MS } from "#runtime/service/peers.ts";
import { FlightMonitor } from "./flight-monitor.ts";
import { LightingMonitor } from "./lighting-monitor.ts";

/** Safety repeats the limits once a second. */
const SILENT_AFTER_MS = HEARTBEAT_MS * 3;
const ASK = { timeoutMs: 1000 };
const ARMED_UNKNOWN = 255;

export type SetupChange =
  | { kind: "roster"; roster: Roster }
  | { kind: "status"; status: StageStatus }
  /** Null if they are no longer known. */
  | { kind: "limits"; limits: Limits | null }
  | { kind: "terrain"; terrain: Terrain | null };

/**
 * Tracks what a recording stores besides frames: roster, anchor, problems, limits and terrain. It always listens, so
 * that a new recording has them from its first frame.
 */
export class SetupMonitor {
  /** The deviation threshold. Unset until safety has published it. */
  maxDeviationM: number | undefined;
  /** Resolves once `maxDeviationM` is set. */
  readonly safetyHeard: Promise<void>;
  /** Each ingest's count of dropped packets, by its epoch. */
  readonly kernelDrops = new Map<string, number>();
  /** Counts connections to the bus. */
  connections = 0;
  /** The stage shows a recorded rehearsal, or what was baked from one. Its frames say only that they are a playback. */
  isPlayingSimulated = false;
  readonly flight: FlightMonitor;
  readonly lighting = new LightingMonitor();
  readonly #bus: Bus;
  readonly #listeners = new Set<() => void>();
  #roster: Roster | undefined;
  #bindings: Binding[] = [];
  #status: StageStatus | undefined;
  #limits: { limits: Limits | null; showId: string; heardAtMs: number } | undefined;
  #terrain: Terrain | null | undefined;

  constructor(bus: Bus) {
    this.#bus = bus;
    this.flight = new FlightMonitor(bus, () => this.#status?.problems ?? []);
    bus.subscribe(RosterSchema, (roster) => {
      // A roster is written whole whenever it changes, so it keeps only what playback and checks need.
      this.#roster = { ...roster, batteryPercents: new Uint8Array(), telemetry: [] };
      this.#emit();
    });
    bus.subscribe(OwnershipSchema, ({ bindings }) => {
      this.#bindings = bindings.filter(({ status }) => status === BindingStatus.BOUND);
      this.#emit();
    });
    bus.subscribe(IngestReportSchema, ({ epoch, kernelDrops }) => {
      if (kernelDrops) this.kernelDrops.set(epoch, kernelDrops);
    });
    bus.onConnect(() => {
      this.connections++;
    });
    bus.subscribe(StageStatusSchema, this.#onStatus);
    bus.subscribe(LimitsInForceSchema, this.#onLimits);
    bus.subscribe(VenueStateSchema, this.#onVenue);
    this.safetyHeard = new Promise((heard) => {
      bus.subscribeLatest(ComparisonSchema, ({ maxDeviationM }) => {
        this.maxDeviationM = maxDeviationM || undefined;
        heard();
      });
    });
  }

  /** Emits the current values, then each change. Returns the function that unsubscribes. */
  follow(source: RecordingSource, listener: (change: SetupChange) => void): () => void {
    const sent: { roster?: Roster; status?: StageStatus; limits?: Limits | null; terrain?: Terrain | null } = {};
    const emit = (): void => {
      const roster = this.#roster && (source === "live" ? this.#roster : withoutDriven(this.#roster, this.#bindings));
      if (roster && !(sent.roster && equals(RosterSchema, sent.roster, roster))) {
        sent.roster = roster;
        listener({ kind: "roster", roster });
      }
      if (this.#status && this.#status !== sent.status) {
        sent.status = this.#status;
        listener({ kind: "status", status: this.#status });
      }
      if (this.#limits && this.#limits.limits !== sent.limits) {
        sent.limits = this.#limits.limits;
        listener({ kind: "limits", limits: this.#limits.limits });
      }
      if (this.#terrain !== undefined && this.#terrain !== sent.terrain) {
        sent.terrain = this.#terrain;
        listener({ kind: "terrain", terrain: this.#terrain });
      }
    };
    this.#listeners.add(emit);
    emit();
    return () => this.#listeners.delete(emit);
  }

  /** Requests what has not been published yet, as just after a start. Ignores services that do not answer. */
  async ask(): Promise<void> {
    const bus = this.#bus;
    await Promise.allSettled([
      this.#status ?? bus.request(StateService.method.getStatus, {}, ASK).then(this.#onStatus),
      this.#limits ?? bus.request(SafetyService.method.getLimitsInForce, {}, ASK).then(this.#onLimits),
      this.#terrain === undefined && bus.request(VenueService.method.changeVenue, {}, ASK).then(this.#onVenue),
      this.threshold(),
    ]);
  }

  /** Throws a 503 if safety has never published it, and does not answer. */
  async threshold(): Promise<number> {
    this.maxDeviationM ??= (await this.#bus.request(SafetyService.method.compare, {}, ASK)).maxDeviationM;
    return this.maxDeviationM;
  }

  /** Marks the limits as unknown if safety is silent and its last limits were for another show. */
  onShowRunning(showId: string): void {
    const limits = this.#limits;
    if (!limits?.limits || limits.showId === showId || nowMs() - limits.heardAtMs < SILENT_AFTER_MS) return;
    limits.limits = null;
    this.#emit();
  }

  readonly #onStatus = ({ anchor, problems, epoch }: StageStatus): void => {
    const status = create(StageStatusSchema, { anchor, problems, epoch });
    if (this.#status && equals(StageStatusSchema, this.#status, status)) return;
    this.#status = status;
    this.#emit();
  };

  readonly #onLimits = ({ limits, showId }: LimitsInForce): void => {
    const known = this.#limits?.limits;
    const isSame = known && limits && equals(LimitsSchema, known, limits);
    this.#limits = { limits: isSame ? known : (limits ?? null), showId, heardAtMs: nowMs() };
    if (!isSame) this.#emit();
  };

  readonly #onVenue = ({ venue }: VenueState): void => {
    const { terrain, rig } = venueCodec.fromWire(venue);
    this.lighting.setRig(rig);
    if (isDeepStrictEqual(terrain, this.#terrain)) return;
    this.#terrain = terrain;
    this.#emit();
  };

  #emit(): void {
    for (const listener of this.#listeners) listener();
  }
}

/** Clears the armed flag of bound drones: a disarmed aircraft with the same id would exempt them from checks. */
function withoutDriven(roster: Roster, bindings: Binding[]): Roster {
  if (roster.armed.length === 0 || bindings.length === 0) return roster;
  const isDriven = new Uint8Array(MAX_DRONES);
  for (const { ids } of bindings) for (const id of columnOf(Uint16Array, ids)) isDriven[id] = 1;
  const aircraftIds = columnOf(Uint16Array, roster.aircraftIds);
  return { ...roster, armed: roster.armed.map((armed, row) => (isDriven[aircraftIds[row]] ? ARMED_UNKNOWN : armed)) };
}
