import type { Targets } from "#engines/simulation/targets.ts";
import { type Knot, Parabola } from "./parabola.ts";
import { continues, type PlanSample, type Trajectory } from "./trajectory.ts";

const INTERVAL_S = 0.08;
/** In seconds of the wall clock: how far ahead samples are asked for, and how far behind they may fall. */
const LEAD_S = 0.2;
const MOST_LAG_S = 3;
const MOST_REFUSALS = 3;

/** The plan's positions at `first` × `intervalS` and the multiples after it. It may give fewer than `count`. */
export type AskForSamples = (request: {
  cuts: number;
  intervalS: number;
  first: number;
  count: number;
}) => Promise<Float32Array[]>;

/** The plan as a function of show time alone: the parabola through the three nearest samples on a fixed grid. */
export class GridTrajectory implements Trajectory {
  readonly hasMotion = true;
  latest: PlanSample;
  readonly #ask: AskForSamples;
  readonly #onCaughtUp: () => void;
  readonly #parabola: Parabola;
  /** Consecutive samples, starting at the grid index `#first`. */
  #knots: Knot[] = [];
  #first = 0;
  #fromS = 0;
  #topRate = 1;
  #refusals = 0;
  #isAsking = false;

  /** `onCaughtUp` is called when samples arrive that the clock had already passed. */
  constructor(first: PlanSample, ask: AskForSamples, onCaughtUp: () => void) {
    this.latest = first;
    this.#ask = ask;
    this.#onCaughtUp = onCaughtUp;
    this.#parabola = new Parabola(first.ids);
    this.#beginAt(first.cutToS);
    this.extend(first);
  }

  /** The sequencer has repeatedly failed to give samples. */
  get isRefused(): boolean {
    return this.#refusals >= MOST_REFUSALS;
  }

  get span(): Trajectory["span"] {
    const untilS = Math.min(this.#knownUntilS, this.latest.timeS);
    return this.#knots.length < 3 || untilS < this.#fromS ? undefined : { fromS: this.#fromS, untilS };
  }

  /** The last sample only supports the interpolation before it. */
  get #knownUntilS(): number {
    return (this.#first + this.#knots.length - 2) * INTERVAL_S;
  }

  extend(sample: PlanSample): boolean {
    if (this.isRefused || !continues(sample, this.latest)) return false;
    // A show clock that follows timecode may step back a little. Such a sample is ignored.
    if (sample.timeS >= this.latest.timeS) this.latest = sample;
    this.#topRate = Math.max(this.#topRate, sample.rate);
    void this.#fill();
    return true;
  }

  at(timeS: number): Targets {
    const middle = Math.max(1, Math.round(timeS / INTERVAL_S + 1e-6) - this.#first);
    const [a, b, c] = this.#knots.slice(Math.min(middle - 1, this.#knots.length - 3));
    return this.#parabola.at(timeS, a, b, c);
  }

  forget(beforeS: number): void {
    this.#fromS = Math.max(this.#fromS, Math.min(beforeS, this.latest.timeS));
    this.#first += this.#knots.splice(0, firstFor(this.#fromS) - this.#first).length;
  }

  #beginAt(timeS: number): void {
    this.#fromS = timeS;
    this.#first = firstFor(timeS);
    this.#knots = [];
  }

  async #fill(): Promise<void> {
    if (this.#isAsking) return;
    const { cuts, timeS, rate } = this.latest;
    if (timeS - Math.max(this.#fromS, this.#knownUntilS) > MOST_LAG_S * this.#topRate) this.#beginAt(timeS);
    const first = this.#first + this.#knots.length;
    const count = Math.ceil((timeS + LEAD_S * Math.max(1, rate)) / INTERVAL_S) + 2 - first;
    if (count <= 0) return;
    this.#isAsking = true;
    const samples = await this.#ask({ cuts, intervalS: INTERVAL_S, first, count }).catch(() => []);
    this.#isAsking = false;
    this.#refusals = samples.length > 0 ? 0 : this.#refusals + 1;
    if (samples.length === 0) return;
    const wasAwaited = this.#knownUntilS < this.latest.timeS;
    this.#knots.push(...samples.map((positionsCm, at) => ({ timeS: (first + at) * INTERVAL_S, positionsCm })));
    void this.#fill();
    if (wasAwaited) this.#onCaughtUp();
  }
}

/**
 * The first grid index that is needed from `timeS` on: one earlier for the parabola, and one for a step that straddles
 * it.
 */
function firstFor(timeS: number): number {
  return Math.max(0, Math.floor(timeS / INTERVAL_S) - 2);
}
