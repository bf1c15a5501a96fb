import { LONGEST_UPDATE_S } from "../frames/frame.ts";

const JITTER_S = { least: 0.02, most: 0.3 };
/** Shorter steps come unevenly because positions are whole centimetres. */
const LEAST_STEP_CM = 3;
/** Correlated timing errors partly cancel, so the observed jitter is multiplied by this. */
const JITTER_MARGIN = 3;
/** Longer than frames are held back, plus the span of an acceleration. */
const MEMORY_S = 4;

/** A maximum or a sum for each drone, over the current period and the previous one. */
class RollingValues {
  readonly both: Float64Array;
  readonly #newest: Float64Array;
  readonly #least: number;

  constructor(rows: number, least = 0) {
    this.#least = least;
    this.#newest = new Float64Array(rows).fill(least);
    this.both = this.#newest.slice();
  }

  beginPeriod(): void {
    this.both.set(this.#newest);
    this.#newest.fill(this.#least);
  }

  raise(row: number, value: number): void {
    if (value > this.#newest[row]) this.#newest[row] = value;
    if (value > this.both[row]) this.both[row] = value;
  }

  add(row: number, value: number): void {
    this.#newest[row] += value;
    this.both[row] += value;
  }
}

/**
 * Estimates the recent error of each drone's sample times, which are mostly arrival times. A late sample both lags
 * along the line between its neighbours and has an uneven interval. Packet loss causes only the second, and braking
 * only the first.
 */
export class JitterEstimator {
  readonly #jittersS: RollingValues;
  readonly #lagsCm: RollingValues;
  /** Sums of sample times. They are equal for drones that were sampled together. */
  readonly #syncKeys: RollingValues;
  /** Each drone's last step, and how long it took. */
  readonly #stepsCm: Float32Array;
  readonly #intervalsS: Float32Array;
  #periodEndS = MEMORY_S;

  constructor(rows: number) {
    this.#jittersS = new RollingValues(rows, JITTER_S.least);
    this.#lagsCm = new RollingValues(rows);
    this.#syncKeys = new RollingValues(rows);
    this.#stepsCm = new Float32Array(rows * 3);
    this.#intervalsS = new Float32Array(rows).fill(Number.NaN);
  }

  /** As a `Frame` takes them. */
  get columns(): { jitterS: Float64Array; lagsCm: Float64Array; syncKeys: Float64Array } {
    return { jitterS: this.#jittersS.both, lagsCm: this.#lagsCm.both, syncKeys: this.#syncKeys.both };
  }

  advanceTo(timeS: number): void {
    if (timeS < this.#periodEndS) return;
    this.#periodEndS = timeS + MEMORY_S;
    for (const recent of [this.#jittersS, this.#lagsCm, this.#syncKeys]) recent.beginPeriod();
  }

  /** A drone has moved from one position to the other. `intervalS` is NaN for a first move. */
  note(row: number, timeS: number, intervalS: number, fromCm: Float32Array, toCm: Float32Array): void {
    const stepsCm = this.#stepsCm;
    const beforeS = this.#intervalsS[row];
    let [waySquared, beforeTimesWay, stepSquared] = [0, 0, 0];
    for (let at = row * 3; at < row * 3 + 3; at++) {
      const stepCm = toCm[at] - fromCm[at];
      waySquared += (stepsCm[at] + stepCm) ** 2;
      beforeTimesWay += stepsCm[at] * (stepsCm[at] + stepCm);
      stepSquared += stepCm ** 2;
      stepsCm[at] = stepCm;
    }
    this.#syncKeys.add(row, timeS);
    this.#intervalsS[row] = stepSquared < LEAST_STEP_CM ** 2 ? Number.NaN : intervalS;
    const unevenS = Math.abs(this.#intervalsS[row] - beforeS);
    if (!(unevenS > 0 && waySquared > 0)) return;
    const bothS = beforeS + intervalS;
    const lagS = Math.abs(beforeS - (bothS * beforeTimesWay) / waySquared);
    this.#jittersS.raise(row, Math.min(unevenS, lagS * JITTER_MARGIN, JITTER_S.most));
    this.#lagsCm.raise(row, (Math.min(unevenS, lagS, LONGEST_UPDATE_S) * Math.sqrt(waySquared)) / bothS);
  }
}
