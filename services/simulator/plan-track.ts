import type { Targets } from "../../lib/simulation/targets.ts";

export interface PlanSample {
  showId: string;
  cuts: number;
  timeS: number;
  ids: Uint16Array;
  positionsCm: Float32Array;
  colors: Uint8Array;
}

/** Between samples that are closer than this, rounding would pass for acceleration. */
const LEAST_GAP_S = 0.01;

/**
 * The plan between its samples, as the parabola through the last three. When they were taken is up to the wall clock,
 * but wherever the plan's acceleration is steady, any three give the same parabola.
 */
export class PlanTrack {
  /** The newest first. */
  #samples: PlanSample[];
  readonly #positionsCm: Float32Array;
  readonly #velocitiesCmPerS: Float32Array;
  readonly #accelerationsCmPerS2: Float32Array;

  constructor(first: PlanSample) {
    this.#samples = [first];
    this.#positionsCm = new Float32Array(first.positionsCm.length);
    this.#velocitiesCmPerS = new Float32Array(first.positionsCm.length);
    this.#accelerationsCmPerS2 = new Float32Array(first.positionsCm.length);
  }

  get latest(): PlanSample {
    return this.#samples[0];
  }

  /** One sample alone does not tell velocities. */
  get hasMotion(): boolean {
    return this.#samples.length > 1;
  }

  /** Returns false for a sample that does not go on from the last, as after a seek. */
  extend(sample: PlanSample): boolean {
    const [latest, before] = this.#samples;
    if (sample.cuts !== latest.cuts || sample.showId !== latest.showId) return false;
    if (sample.ids.length !== latest.ids.length) return false;
    // A clock that follows another may slip back a little, and is waited for.
    if (sample.timeS <= latest.timeS) return true;
    const isCrowded = before && latest.timeS - before.timeS < LEAST_GAP_S;
    this.#samples = [sample, ...this.#samples.slice(isCrowded ? 1 : 0)].slice(0, 3);
    return true;
  }

  /** The arrays are used again. */
  at(timeS: number): Targets & { positionsCm: Float32Array } {
    const [c, b = c, a = b] = this.#samples;
    const [sinceC, sinceB] = [timeS - c.timeS, timeS - b.timeS];
    for (let i = 0; i < c.positionsCm.length; i++) {
      // What a missing sample or a drone that has just appeared leaves unknown comes out as NaN, and counts as 0.
      const slope = (c.positionsCm[i] - b.positionsCm[i]) / (c.timeS - b.timeS) || 0;
      const slopeBefore = (b.positionsCm[i] - a.positionsCm[i]) / (b.timeS - a.timeS);
      const bend = (slope - slopeBefore) / (c.timeS - a.timeS) || 0;
      this.#positionsCm[i] = c.positionsCm[i] + (slope + bend * sinceB) * sinceC;
      this.#velocitiesCmPerS[i] = slope + bend * (sinceB + sinceC);
      this.#accelerationsCmPerS2[i] = 2 * bend;
    }
    return {
      ids: c.ids,
      colors: c.colors,
      positionsCm: this.#positionsCm,
      velocitiesCmPerS: this.#velocitiesCmPerS,
      accelerationsCmPerS2: this.#accelerationsCmPerS2,
    };
  }
}
