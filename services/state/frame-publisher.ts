import type { Bus } from "../../lib/bus/bus.ts";
import { nowMs } from "../../lib/time/clock.ts";
import { RosterSchema, SwarmFrameSchema } from "../../proto/index.ts";
import { FrameColumns } from "./frame-columns.ts";
import { Pacer, type Timers } from "./pacer.ts";
import { rosterOf } from "./roster.ts";
import type { Swarm } from "./swarm.ts";

const MAX_FRAMES_PER_SECOND = 60;
const MAX_ROSTERS_PER_SECOND = 4;
const REPEAT_AFTER_MS = 500;

const timers: Timers = {
  now: nowMs,
  after(delayMs, task) {
    const timer = setTimeout(task, delayMs);
    return () => clearTimeout(timer);
  },
};

/** Publishes the swarm's frame and roster whenever it changes. */
export class FramePublisher {
  /** Frames published so far, repeats aside. */
  sequence = 0;
  readonly #bus: Bus;
  readonly #epoch: string;
  readonly #swarm: Swarm;
  readonly #onLatency: (latencyMs: number) => void;
  readonly #columns = new FrameColumns();
  readonly #frames = new Pacer(MAX_FRAMES_PER_SECOND, timers, () => this.#publishFrame());
  readonly #rosters = new Pacer(MAX_ROSTERS_PER_SECOND, timers, () => this.#publishRoster());
  /** When each input that the next frame will carry reached ingest. */
  #arrivalsMs: number[] = [];
  #hasChanged = false;
  #publishedAtMs = 0;
  #rosterOf: object | undefined;

  constructor(bus: Bus, epoch: string, swarm: Swarm, onLatency: (latencyMs: number) => void) {
    this.#bus = bus;
    this.#epoch = epoch;
    this.#swarm = swarm;
    this.#onLatency = onLatency;
  }

  /** The swarm has changed: by an input that reached ingest at `arrivedAtMs`, if that is given. */
  changed(arrivedAtMs?: number): void {
    if (arrivedAtMs !== undefined) this.#arrivalsMs.push(arrivedAtMs);
    this.#hasChanged = true;
    this.#frames.request();
  }

  /** For whoever has just joined, or missed the last ones. */
  repeat(): void {
    if (nowMs() - this.#publishedAtMs > REPEAT_AFTER_MS || this.sequence === 0) this.#frames.request();
    this.#rosters.request();
  }

  stop(): void {
    this.#frames.stop();
    this.#rosters.stop();
  }

  #publishFrame(): void {
    const { drones, feeds, cuts } = this.#swarm;
    if (this.#hasChanged) this.sequence++;
    this.#hasChanged = false;
    this.#bus.publish(SwarmFrameSchema, {
      ...this.#columns.gather(drones, drones.membership.connected),
      epoch: this.#epoch,
      sequence: this.sequence >>> 0,
      cuts,
      feeds: [...feeds].map(({ mode, rhythm: { sampledAtMs, intervalMs } }) => ({ mode, sampledAtMs, intervalMs })),
      sentAtMs: nowMs(),
    });
    this.#publishedAtMs = nowMs();
    for (const arrivedAtMs of this.#arrivalsMs) this.#onLatency(Math.max(0, this.#publishedAtMs - arrivedAtMs));
    this.#arrivalsMs = [];
    if (this.#rosterOf !== drones.membership) this.#rosters.request();
  }

  #publishRoster(): void {
    this.#rosterOf = this.#swarm.drones.membership;
    this.#bus.publish(RosterSchema, rosterOf(this.#swarm));
  }
}
