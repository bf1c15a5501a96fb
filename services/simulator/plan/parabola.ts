import type { Targets } from "#engines/simulation/targets.ts";

export interface Knot {
  timeS: number;
  positionsCm: Float32Array;
}

/** Each drone's motion along the parabola through three samples of a plan. */
export class Parabola {
  readonly #targets;

  constructor(ids: Uint16Array) {
    const column = (): Float32Array => new Float32Array(ids.length * 3);
    this.#targets = { ids, positionsCm: column(), velocitiesCmPerS: column(), accelerationsCmPerS2: column() };
  }

  /** The samples must be in order of time. The returned arrays are reused by the next call. */
  at(timeS: number, a: Knot, b: Knot, c: Knot): Targets {
    const { positionsCm, velocitiesCmPerS, accelerationsCmPerS2 } = this.#targets;
    const [sinceC, sinceB] = [timeS - c.timeS, timeS - b.timeS];
    for (let i = 0; i < positionsCm.length; i++) {
      // A repeated sample, or a drone that has just appeared, gives NaN here, which counts as 0.
      const slope = (c.positionsCm[i] - b.positionsCm[i]) / (c.timeS - b.timeS) || 0;
      const slopeBefore = (b.positionsCm[i] - a.positionsCm[i]) / (b.timeS - a.timeS);
      const bend = (slope - slopeBefore) / (c.timeS - a.timeS) || 0;
      positionsCm[i] = c.positionsCm[i] + (slope + bend * sinceB) * sinceC;
      velocitiesCmPerS[i] = slope + bend * (sinceB + sinceC);
      accelerationsCmPerS2[i] = 2 * bend;
    }
    return this.#targets;
  }
}
