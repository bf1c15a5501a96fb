import { swarmColumnsOf } from "../../../lib/drones/swarm-columns.ts";
import { RemoteClock } from "../../../lib/time/remote-clock.ts";
import type { Plan, SwarmFrame } from "../../../proto/index.ts";
import { type Deviations, measureDeviations, type TimedSwarm } from "./deviations.ts";
import { PlanHistory } from "./plan-history.ts";
import { PlanWatch } from "./plan-watch.ts";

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

/** One run of a plan against the swarm. It puts both on our clock, as they may come from other machines. */
export class Comparer {
  readonly watch = new PlanWatch();
  readonly #startMs: number;
  readonly #planClock = new RemoteClock();
  readonly #stateClock = new RemoteClock();
  #history: PlanHistory | undefined;
  #frame: SwarmFrame | undefined;

  constructor(nowMs: number) {
    this.#startMs = nowMs;
  }

  takePlan(plan: Plan, nowMs: number): void {
    this.#planClock.observe(plan.sentAtMs, nowMs);
    const atMs = plan.sentAtMs + this.#planClock.offsetMs;
    if (this.#history?.isContinuedBy(plan)) {
      this.#history.add(plan, atMs);
    } else {
      this.#history = new PlanHistory(plan, atMs);
      this.watch.noteCut(nowMs);
    }
  }

  takeFrame(frame: SwarmFrame, nowMs: number): void {
    this.#stateClock.observe(frame.sentAtMs, nowMs);
    this.#frame = frame;
  }

  measure(nowMs: number): Measurement | undefined {
    if (!this.#history || (!this.#frame && nowMs - this.#startMs < FIRST_FRAME_MS)) return undefined;
    const swarm = this.#frame ? { ...swarmColumnsOf(this.#frame), offsetMs: this.#stateClock.offsetMs } : NO_SWARM;
    const { showId, timeS } = this.#history.latest;
    return { showId, timeS, ...measureDeviations(this.#history, swarm, nowMs) };
  }
}
