import type { MessageInitShape } from "@bufbuild/protobuf";
import { bytesOf, columnFor } from "#core/drones/columns.ts";
import { nowMs } from "#core/time/clock.ts";
import { Pacer, SYSTEM_TIMERS } from "#core/time/pacer.ts";
import { RosterSchema, SwarmFrameSchema } from "#proto";
import { LIVE_LAYER } from "#runtime/backend/live-frames.ts";
import type { Bus } from "#runtime/bus/bus.ts";
import type { FeedState } from "../swarm/feeds.ts";
import type { SwarmState } from "../swarm/swarm-state.ts";
import { FrameColumns } from "./frame-columns.ts";

const MAX_FRAMES_PER_SECOND = 60;
/**
 * Aircraft report out of step, so there is always news, yet a frame costs as much for one of them as for all.
 * This gives 20,000 aircraft ten frames a second, which is five for each of their positions.
 */
const MAX_AIRCRAFT_ROWS_PER_SECOND = 200_000;
const MIN_AIRCRAFT_FRAMES_PER_SECOND = 10;
const MAX_ROSTERS_PER_SECOND = 4;
const REPEAT_AFTER_MS = 500;

/** Numbers the frames of one layer. A repeat keeps its number. */
class Numbering {
  last = 0;
  hasChanged = false;
  publishedAtMs = Number.NEGATIVE_INFINITY;

  next(): number {
    if (this.hasChanged) this.last++;
    this.hasChanged = false;
    this.publishedAtMs = nowMs();
    return this.last >>> 0;
  }

  get isDueForRepeat(): boolean {
    return nowMs() - this.publishedAtMs > REPEAT_AFTER_MS || this.last === 0;
  }
}

/** Publishes what is shown, the live swarm underneath it while the two differ, and the roster. */
export class FramePublisher {
  beforeFrame: () => void = () => {};
  readonly #bus: Bus;
  readonly #epoch: string;
  readonly #state: SwarmState;
  readonly #onLatency: (latencyMs: number) => void;
  readonly #columns = new FrameColumns();
  readonly #shown = new Numbering();
  readonly #live = new Numbering();
  readonly #shownPacer = new Pacer(MAX_FRAMES_PER_SECOND, SYSTEM_TIMERS, () => this.#publishShown());
  readonly #livePacer = new Pacer(MAX_FRAMES_PER_SECOND, SYSTEM_TIMERS, () => this.#publishLive());
  readonly #aircraftPacer = new Pacer(MAX_FRAMES_PER_SECOND, SYSTEM_TIMERS, () => this.changed());
  readonly #rosterPacer = new Pacer(MAX_ROSTERS_PER_SECOND, SYSTEM_TIMERS, () => this.#publishRoster());
  /** When each input that the next frame will carry reached ingest. */
  #arrivalsMs: number[] = [];
  #showedLive = true;
  #rosterMembership: object | undefined;
  #aircraftRevision = 0;

  constructor(bus: Bus, epoch: string, state: SwarmState, onLatency: (latencyMs: number) => void) {
    this.#bus = bus;
    this.#epoch = epoch;
    this.#state = state;
    this.#onLatency = onLatency;
  }

  /** Frames published so far, repeats aside. */
  get sequence(): number {
    return this.#shown.last;
  }

  /** The live swarm has changed: by an input that reached ingest at `arrivedAtMs`, if that is given. */
  changed(arrivedAtMs?: number): void {
    if (arrivedAtMs !== undefined) this.#arrivalsMs.push(arrivedAtMs);
    this.#live.hasChanged = true;
    // Before the frame, so that safety does not take an aircraft that has just armed for a parked one.
    if (this.#aircraftRevision !== this.#state.live.fleet.aircraft.revision) this.#rosterPacer.request();
    if (this.#state.showsLive || this.#showedLive) this.drivenChanged();
    if (!this.#state.driven.isEmpty) this.#livePacer.request();
  }

  /** As `changed`, for a batch of aircraft's telemetry. In a large fleet, several batches share a frame. */
  aircraftChanged(arrivedAtMs: number): void {
    const affordable = MAX_AIRCRAFT_ROWS_PER_SECOND / this.#state.live.fleet.aircraft.ids.length;
    if (affordable >= MAX_FRAMES_PER_SECOND) {
      this.changed(arrivedAtMs);
      return;
    }
    this.#arrivalsMs.push(arrivedAtMs);
    this.#aircraftPacer.maxPerSecond = Math.max(affordable, MIN_AIRCRAFT_FRAMES_PER_SECOND);
    this.#aircraftPacer.request();
  }

  /** A backend's drones, or their owners, have changed. */
  drivenChanged(): void {
    this.#shown.hasChanged = true;
    this.#shownPacer.request();
  }

  /** Publishes the latest frames again, for a subscriber that has just joined or missed them. */
  repeat(): void {
    if (this.#shown.isDueForRepeat) this.#shownPacer.request();
    if (this.#live.isDueForRepeat && !this.#state.driven.isEmpty) this.#livePacer.request();
    this.#rosterPacer.request();
  }

  stop(): void {
    for (const pacer of [this.#shownPacer, this.#livePacer, this.#aircraftPacer, this.#rosterPacer]) pacer.stop();
  }

  /** After a take-over, stations keep their STALE picture of the whole fleet until there is another. */
  get #isHeld(): boolean {
    return this.#state.live.awaited.areReturning(nowMs());
  }

  #publishShown(): void {
    if (this.#isHeld) return;
    this.beforeFrame();
    const state = this.#state;
    const isAllLive = state.driven.isEmpty;
    this.#showedLive = state.showsLive;
    this.#bus.publish(SwarmFrameSchema, {
      ...this.#columns.gather(state, "shown"),
      ...this.#header(state.cuts, state.feeds),
      sequence: this.#shown.next(),
      liveSequence: isAllLive ? this.#live.next() : undefined,
    });
    this.#published();
  }

  #publishLive(): void {
    if (this.#isHeld) return;
    this.beforeFrame();
    const { live } = this.#state;
    const sequence = this.#live.next();
    const frame = { ...this.#columns.gather(this.#state, "live"), ...this.#header(live.cuts, [...live.feeds]) };
    this.#bus.publish(SwarmFrameSchema, { ...frame, sequence, liveSequence: sequence }, LIVE_LAYER);
    this.#published();
  }

  #header(cuts: number, feeds: FeedState[]): Omit<MessageInitShape<typeof SwarmFrameSchema>, "$typeName"> {
    return {
      epoch: this.#epoch,
      cuts,
      feeds: feeds.map(({ mode, timing: { sampledAtMs, intervalMs }, demo }) => ({
        ...{ mode, sampledAtMs, intervalMs },
        demo: demo && { drones: demo.drones, timeS: (sampledAtMs - demo.startedAtMs) / 1000 },
      })),
      sentAtMs: nowMs(),
    };
  }

  #published(): void {
    for (const arrivedAtMs of this.#arrivalsMs) this.#onLatency(Math.max(0, nowMs() - arrivedAtMs));
    this.#arrivalsMs = [];
    if (this.#rosterMembership !== this.#state.membership || this.#state.shadowedIds.length > 0)
      this.#rosterPacer.request();
  }

  #publishRoster(): void {
    if (this.#isHeld) return;
    this.#rosterMembership = this.#state.membership;
    this.#aircraftRevision = this.#state.live.fleet.aircraft.revision;
    this.#bus.publish(RosterSchema, rosterOf(this.#state));
  }
}

function rosterOf(state: SwarmState): MessageInitShape<typeof RosterSchema> {
  const { live, membership, shadowedIds } = state;
  const { drones } = live;
  const { aircraft } = live.fleet;
  const { connecting, connected, lost } = membership;
  return {
    connectingIds: bytesOf(connecting),
    lostIds: bytesOf(lost),
    lostPositionsCm: columnFor(Float32Array, lost, (id, axis) => state.tableOf(id).positionCm(id, axis), 3),
    lostHeardAtMs: columnFor(Float64Array, lost, (id) => state.tableOf(id).heardAtMs(id)),
    colorlessIds: bytesOf(connected.filter((id) => !state.tableOf(id).hasColor(id))),
    shadowedIds: bytesOf(shadowedIds),
    shadowedPositionsCm: columnFor(Float32Array, shadowedIds, (id, axis) => drones.positionCm(id, axis), 3),
    ...aircraft.rosterOf(aircraft.ids),
  };
}
