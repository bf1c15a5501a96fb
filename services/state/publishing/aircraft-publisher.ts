import type { MessageInitShape } from "@bufbuild/protobuf";
import { EXACTLY_RECORDED_AIRCRAFT, snapshotsPerSecond } from "#contract/limits/recording-limits.ts";
import { snapshotToWire } from "#contract/telemetry/aircraft-update.ts";
import { bytesOf } from "#core/drones/columns.ts";
import { filterIds } from "#core/drones/id-ranges.ts";
import { nowMs } from "#core/time/clock.ts";
import { Pacer, SYSTEM_TIMERS } from "#core/time/pacer.ts";
import { ChangeLog } from "#formats/mavlink/fleet/change-log.ts";
import { snapshotOf } from "#formats/mavlink/fleet/snapshot.ts";
import { AircraftUpdateSchema } from "#proto";
import type { Bus } from "#runtime/bus/bus.ts";
import { HEARTBEAT_MS } from "#runtime/service/peers.ts";
import type { SwarmState } from "../swarm/swarm-state.ts";

type Update = Omit<MessageInitShape<typeof AircraftUpdateSchema>, "$typeName">;

/** Publishes the aircraft's telemetry for recordings. State only copies columns: the recorder's thread encodes them. */
export class AircraftPublisher {
  readonly #bus: Bus;
  readonly #epoch: string;
  readonly #state: SwarmState;
  readonly #changes = new ChangeLog();
  readonly #pacer = new Pacer(snapshotsPerSecond(0), SYSTEM_TIMERS, () => this.#publishSnapshot());
  #health: NonNullable<Update["health"]> = {};
  /** As of the last snapshot. */
  #published: { projection?: object | undefined; cuts: number; count: number } = { cuts: 0, count: 0 };
  /** Even an empty snapshot is repeated: after a restart it tells a recording that the aircraft are gone. */
  #repeatAtMs = 0;

  constructor(bus: Bus, epoch: string, state: SwarmState) {
    this.#bus = bus;
    this.#epoch = epoch;
    this.#state = state;
    state.live.fleet.aircraft.status.changes = this.#changes;
  }

  /** Every input leads to a frame, and an unchanged one is repeated, so this is all the prompting that it needs. */
  beforeFrame(): void {
    const { aircraft, anchor, cuts } = this.#state.live.fleet;
    const last = this.#published;
    const isExact = aircraft.ids.length <= EXACTLY_RECORDED_AIRCRAFT;
    this.#publishChanges();
    this.#pacer.maxPerSecond = snapshotsPerSecond(aircraft.ids.length);
    // A recording works out GPS positions from its frames, so it must know first how they are projected.
    if (anchor.projection !== last.projection || (isExact && cuts !== last.cuts)) this.#publishSnapshot();
    else if (aircraft.ids.length > 0 || last.count > 0 || nowMs() > this.#repeatAtMs) this.#pacer.request();
  }

  setHealth(health: NonNullable<Update["health"]>): void {
    this.#health = health;
    this.#publish({ health });
  }

  stop(): void {
    this.#pacer.stop();
  }

  #publishChanges(): void {
    if (!this.#changes.isEmpty) this.#publish({ changes: this.#changes.take() });
  }

  #publishSnapshot(): void {
    const { live, driven } = this.#state;
    const snapshot = snapshotOf(live.fleet, live.drones, nowMs());
    const drivenIds = bytesOf(filterIds(snapshot.ids, (id) => driven.owners[id] !== 0));
    this.#publishChanges();
    this.#publish({ snapshot: { ...snapshotToWire(snapshot), drivenIds }, health: this.#health });
    this.#published = { projection: live.fleet.anchor.projection, cuts: live.fleet.cuts, count: snapshot.ids.length };
    this.#repeatAtMs = nowMs() + HEARTBEAT_MS;
  }

  #publish(update: Update): void {
    this.#bus.publish(AircraftUpdateSchema, { ...update, epoch: this.#epoch, sentAtMs: nowMs() });
  }
}
