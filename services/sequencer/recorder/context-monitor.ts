import { isDeepStrictEqual } from "node:util";
import { create, equals } from "@bufbuild/protobuf";
import type { RecordingSource } from "#contract/api/recording-schemas.ts";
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

/** Safety repeats the limits once a second. */
const SILENT_AFTER_MS = HEARTBEAT_MS * 3;
const ASK = { timeoutMs: 1000 };
const ARMED_UNKNOWN = 255;

export type ContextChange =
  | { kind: "roster"; roster: Roster }
  | { kind: "status"; status: StageStatus }
  /** Null if they are no longer known. */
  | { kind: "limits"; limits: Limits | null }
  | { kind: "terrain"; terrain: Terrain | null };

/** What a recording keeps besides frames. It always listens, so that a recording has it all from its first frame. */
export class ContextMonitor {
  /** The comparison's threshold. Unset until safety has been heard. */
  maxDeviationM: number | undefined;
  /** Resolves once it is set. */
  readonly safetyHeard: Promise<void>;
  /** The count of each ingest, by its epoch. */
  readonly kernelDrops = new Map<string, number>();
  /** Grows whenever the bus comes back. */
  connections = 0;
  readonly #bus: Bus;
  readonly #listeners = new Set<() => void>();
  #roster: Roster | undefined;
  #bindings: Binding[] = [];
  #status: StageStatus | undefined;
  #limits: { limits: Limits | null; showId: string; heardAtMs: number } | undefined;
  #terrain: Terrain | null | undefined;

  constructor(bus: Bus) {
    this.#bus = bus;
    bus.subscribe(RosterSchema, (roster) => {
      this.#roster = roster;
      this.#tell();
    });
    bus.subscribe(OwnershipSchema, ({ bindings }) => {
      this.#bindings = bindings.filter(({ status }) => status === BindingStatus.BOUND);
      this.#tell();
    });
    bus.subscribe(IngestReportSchema, ({ epoch, kernelDrops }) => {
      if (kernelDrops) this.kernelDrops.set(epoch, kernelDrops);
    });
    bus.onConnect(() => {
      this.connections++;
    });
    bus.subscribe(StageStatusSchema, this.#hearStatus);
    bus.subscribe(LimitsInForceSchema, this.#hearLimits);
    bus.subscribe(VenueStateSchema, this.#hearVenue);
    this.safetyHeard = new Promise((heard) => {
      bus.subscribeLatest(ComparisonSchema, ({ maxDeviationM }) => {
        this.maxDeviationM = maxDeviationM || undefined;
        heard();
      });
    });
  }

  /** Hands over all that is known, and then each change. */
  follow(source: RecordingSource, take: (change: ContextChange) => void): () => void {
    const told: { roster?: Roster; status?: StageStatus; limits?: Limits | null; terrain?: Terrain | null } = {};
    const tell = (): void => {
      const roster = this.#roster && (source === "live" ? this.#roster : withoutDriven(this.#roster, this.#bindings));
      if (roster && !(told.roster && equals(RosterSchema, told.roster, roster))) {
        told.roster = roster;
        take({ kind: "roster", roster });
      }
      if (this.#status && this.#status !== told.status) {
        told.status = this.#status;
        take({ kind: "status", status: this.#status });
      }
      if (this.#limits && this.#limits.limits !== told.limits) {
        told.limits = this.#limits.limits;
        take({ kind: "limits", limits: this.#limits.limits });
      }
      if (this.#terrain !== undefined && this.#terrain !== told.terrain) {
        told.terrain = this.#terrain;
        take({ kind: "terrain", terrain: this.#terrain });
      }
    };
    this.#listeners.add(tell);
    tell();
    return () => this.#listeners.delete(tell);
  }

  /** For whatever has not been heard yet, as just after a start. A service that does not answer is passed over. */
  async ask(): Promise<void> {
    const bus = this.#bus;
    await Promise.allSettled([
      this.#status ?? bus.request(StateService.method.getStatus, {}, ASK).then(this.#hearStatus),
      this.#limits ?? bus.request(SafetyService.method.getLimitsInForce, {}, ASK).then(this.#hearLimits),
      this.#terrain === undefined && bus.request(VenueService.method.changeVenue, {}, ASK).then(this.#hearVenue),
      this.threshold(),
    ]);
  }

  /** Throws a 503 if safety has never been heard, and does not answer. */
  async threshold(): Promise<number> {
    this.maxDeviationM ??= (await this.#bus.request(SafetyService.method.compare, {}, ASK)).maxDeviationM;
    return this.maxDeviationM;
  }

  /** While safety is silent its last limits stand, unless a show runs whose own they are not. */
  onShowRunning(showId: string): void {
    const limits = this.#limits;
    if (!limits?.limits || limits.showId === showId || nowMs() - limits.heardAtMs < SILENT_AFTER_MS) return;
    limits.limits = null;
    this.#tell();
  }

  readonly #hearStatus = ({ anchor, problems }: StageStatus): void => {
    const status = create(StageStatusSchema, { anchor, problems });
    if (this.#status && equals(StageStatusSchema, this.#status, status)) return;
    this.#status = status;
    this.#tell();
  };

  readonly #hearLimits = ({ limits, showId }: LimitsInForce): void => {
    const known = this.#limits?.limits;
    const isSame = known && limits && equals(LimitsSchema, known, limits);
    this.#limits = { limits: isSame ? known : (limits ?? null), showId, heardAtMs: nowMs() };
    if (!isSame) this.#tell();
  };

  readonly #hearVenue = ({ venue }: VenueState): void => {
    const { terrain } = venueCodec.fromWire(venue);
    if (isDeepStrictEqual(terrain, this.#terrain)) return;
    this.#terrain = terrain;
    this.#tell();
  };

  #tell(): void {
    for (const listener of this.#listeners) listener();
  }
}

/** A drone that a backend drives is not the aircraft of that id, and must not pass for disarmed. */
function withoutDriven(roster: Roster, bindings: Binding[]): Roster {
  if (roster.armed.length === 0 || bindings.length === 0) return roster;
  const isDriven = new Uint8Array(MAX_DRONES);
  for (const { ids } of bindings) for (const id of columnOf(Uint16Array, ids)) isDriven[id] = 1;
  const aircraftIds = columnOf(Uint16Array, roster.aircraftIds);
  return { ...roster, armed: roster.armed.map((armed, row) => (isDriven[aircraftIds[row]] ? ARMED_UNKNOWN : armed)) };
}
