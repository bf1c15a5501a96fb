import { stampOf, swarmColumnsOf } from "#core/drones/swarm-columns.ts";
import { RemoteClock } from "#core/time/remote-clock.ts";
import type { Plan, SwarmFrame } from "#proto";
import { DeviationAlarms } from "./deviation-alarms.ts";
import { type Deviations, measureDeviations, type TimedSwarm } from "./deviations.ts";
import { PlanHistory } from "./plan-history.ts";
import { ReplayStamps } from "./replay-stamps.ts";

/** State repeats its frame once a second. Until this has passed without one, the swarm is unknown and not missing. */
const FIRST_FRAME_MS = 1500;
const NO_SWARM: TimedSwarm = {
  ids: new Uint16Array(),
  positionsCm: new Int32Array(),
  placedAtMs: new Uint32Array(),
  offsetMs: 0,
};

export interface Measurement extends Deviations {
  showId: string;
  timeS: number;
}

/**
 * Compares the swarm with one run of a plan, on a common clock. That is this service's clock for a live swarm, since
 * plan and frames may come from other machines, and show time for a recording, which can be paused and sped up.
 */
export class Comparer {
  readonly alarms = new DeviationAlarms();
  readonly #startMs: number;
  readonly #planClock = new RemoteClock();
  readonly #stateClock = new RemoteClock();
  readonly #replay: ReplayStamps | undefined;
  #history: PlanHistory | undefined;
  #frame: SwarmFrame | undefined;
  #replayed: TimedSwarm | undefined;

  constructor(nowMs: number, isReplay = false) {
    this.#startMs = nowMs;
    this.#replay = isReplay ? new ReplayStamps() : undefined;
  }

  get isReplay(): boolean {
    return this.#replay !== undefined;
  }

  takePlan(plan: Plan, nowMs: number): void {
    this.#planClock.observe(plan.sentAtMs, nowMs);
    const atMs = this.#replay ? plan.timeS * 1000 : plan.sentAtMs + this.#planClock.offsetMs;
    if (this.#history?.isContinuedBy(plan)) {
      this.#history.add(plan, atMs);
    } else {
      this.#history = new PlanHistory(plan, atMs, this.isReplay);
      this.alarms.noteCut(nowMs);
      this.#replay?.forget();
      this.#restamp();
    }
    // After a seek in a paused recording, nothing tells how old its positions are.
    if (this.#replay && plan.rate === 0) this.alarms.noteCut(nowMs);
  }

  takeFrame(frame: SwarmFrame, nowMs: number): void {
    this.#stateClock.observe(frame.sentAtMs, nowMs);
    this.#frame = frame;
    this.#restamp();
  }

  measure(nowMs: number): Measurement | undefined {
    if (!this.#history || (!this.#frame && nowMs - this.#startMs < FIRST_FRAME_MS)) return undefined;
    const { latest } = this.#history;
    const atMs = this.#replay ? this.#showMsAt(latest, nowMs) : nowMs;
    const deviations = measureDeviations(this.#history, this.#replayed ?? this.#swarm(), atMs);
    return { showId: latest.showId, timeS: latest.timeS, ...deviations };
  }

  #swarm(): TimedSwarm {
    return this.#frame ? { ...swarmColumnsOf(this.#frame), offsetMs: this.#stateClock.offsetMs } : NO_SWARM;
  }

  #showMsAt({ timeS, sentAtMs, rate }: Plan, atMs: number): number {
    return timeS * 1000 + (atMs - sentAtMs - this.#planClock.offsetMs) * rate;
  }

  #restamp(): void {
    if (!this.#replay || !this.#frame || !this.#history) return;
    const { latest } = this.#history;
    const sentAtMs = Math.floor(this.#frame.sentAtMs);
    const sentStamp = stampOf(sentAtMs);
    const showMs = this.#showMsAt(latest, sentAtMs + this.#stateClock.offsetMs);
    this.#replayed = this.#replay.restamp(this.#swarm(), (stamp) => showMs + ((stamp - sentStamp) | 0) * latest.rate);
  }
}
