const JITTER_S = { least: 0.02, most: 0.3 };
/** Shorter steps come unevenly because positions are whole centimetres. */
const LEAST_STEP_CM = 3;
/** Longer than the glider holds a frame back, plus the span of an acceleration. */
const MEMORY_S = 4;

/** How often and how evenly each drone's updates came lately. Times are those of arrival, so unevenness is their error. */
export class Cadences {
  readonly #intervalsS: Float32Array;
  /** The worst of this period, and of this one and the last. */
  readonly #newestS: Float32Array;
  readonly jittersS: Float32Array;
  /** The shorter of the last two, since a lost packet doubles one. */
  readonly usualIntervalsS: Float32Array;
  /** Sums of update times, over the same periods. They are equal for drones that were updated together. */
  readonly #newestRhythms: Float64Array;
  readonly rhythms: Float64Array;
  #periodEndS = MEMORY_S;

  constructor(rows: number) {
    this.#intervalsS = new Float32Array(rows).fill(Number.NaN);
    this.usualIntervalsS = new Float32Array(rows);
    this.#newestS = new Float32Array(rows).fill(JITTER_S.least);
    this.jittersS = this.#newestS.slice();
    this.#newestRhythms = new Float64Array(rows);
    this.rhythms = new Float64Array(rows);
  }

  turnTo(timeS: number): void {
    if (timeS < this.#periodEndS) return;
    this.#periodEndS = timeS + MEMORY_S;
    this.jittersS.set(this.#newestS);
    this.#newestS.fill(JITTER_S.least);
    this.rhythms.set(this.#newestRhythms);
    this.#newestRhythms.fill(0);
  }

  /** `intervalS` is NaN for a first move. */
  note(row: number, timeS: number, intervalS: number, stepCm: number): void {
    this.#newestRhythms[row] += timeS;
    this.rhythms[row] += timeS;
    const tellingS = stepCm < LEAST_STEP_CM ? Number.NaN : intervalS;
    const jitterS = Math.min(Math.abs(tellingS - this.#intervalsS[row]), JITTER_S.most);
    if (jitterS >= 0) this.usualIntervalsS[row] = Math.min(tellingS, this.#intervalsS[row]);
    this.#intervalsS[row] = tellingS;
    if (jitterS > this.#newestS[row]) this.#newestS[row] = jitterS;
    if (jitterS > this.jittersS[row]) this.jittersS[row] = jitterS;
  }
}
