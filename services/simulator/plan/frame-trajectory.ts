import type { Targets } from "#engines/simulation/targets.ts";
import { Parabola } from "./parabola.ts";
import { continues, type PlanSample, type Trajectory } from "./trajectory.ts";

/** Between samples that are closer than this, rounding errors would look like acceleration. */
const LEAST_GAP_S = 0.01;

/**
 * For a plan that cannot be sampled on a grid: the parabola through its last three frames. Their times depend on the
 * wall clock, so a flight is repeatable only where the plan's acceleration is constant.
 */
export class FrameTrajectory implements Trajectory {
  /** The newest first. */
  #samples: PlanSample[];
  #fromS: number;
  readonly #parabola: Parabola;

  constructor(first: PlanSample) {
    this.#samples = [first];
    this.#fromS = first.timeS;
    this.#parabola = new Parabola(first.ids);
  }

  get latest(): PlanSample {
    return this.#samples[0];
  }

  get span(): Trajectory["span"] {
    return { fromS: this.#fromS, untilS: this.latest.timeS };
  }

  get hasMotion(): boolean {
    return this.#samples.length > 1;
  }

  extend(sample: PlanSample): boolean {
    const [latest, before] = this.#samples;
    if (!continues(sample, latest)) return false;
    // A show clock that follows timecode may step back a little. Such a sample is ignored.
    if (sample.timeS <= latest.timeS) return true;
    const isCrowded = before && latest.timeS - before.timeS < LEAST_GAP_S;
    this.#samples = [sample, ...this.#samples.slice(isCrowded ? 1 : 0)].slice(0, 3);
    return true;
  }

  at(timeS: number): Targets {
    const [c, b = c, a = b] = this.#samples;
    return this.#parabola.at(timeS, a, b, c);
  }

  forget(beforeS: number): void {
    this.#fromS = Math.max(this.#fromS, beforeS);
  }
}
