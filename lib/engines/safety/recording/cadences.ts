import { LONGEST_UPDATE_S } from "../frames/frame.ts";

const JITTER_S = { least: 0.02, most: 0.3 };
/** Shorter steps come unevenly because positions are whole centimetres. */
const LEAST_STEP_CM = 3;
/** Times that are off together hide part of their error, so it is taken for this many times what shows. */
const JITTER_MARGIN = 3;
/** Longer than frames are held back, plus the span of an acceleration. */
const MEMORY_S = 4;

/** A value for each drone that sums up this period and the one before. */
class Recent {
  readonly both: Float64Array;
  readonly #newest: Float64Array;
  readonly #least: number;

  constructor(rows: number, least = 0) {
    this.#least = least;
    this.#newest = new Float64Array(rows).fill(least);
    this.both = this.#newest.slice();
  }

  turn(): void {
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
 * How far each drone's sample times have lately been off. They are mostly times of arrival. A late sample seems to lag
 * on the line between its neighbours, and comes unevenly. A lost one does only the second, and braking only the first.
 */
export class Cadences {
  readonly #jittersS: Recent;
  readonly #slipsCm: Recent;
  /** Sums of sample times. They are equal for drones that were sampled together. */
  readonly #rhythms: Recent;
  /** Each drone's last step, and how long it took. */
  readonly #stepsCm: Float32Array;
  readonly #intervalsS: Float32Array;
  #periodEndS = MEMORY_S;

  constructor(rows: number) {
    this.#jittersS = new Recent(rows, JITTER_S.least);
    this.#slipsCm = new Recent(rows);
    this.#rhythms = new Recent(rows);
    this.#stepsCm = new Float32Array(rows * 3);
    this.#intervalsS = new Float32Array(rows).fill(Number.NaN);
  }

  /** As a `Frame` takes them. */
  get columns(): { jitterS: Float64Array; slipsCm: Float64Array; rhythms: Float64Array } {
    return { jitterS: this.#jittersS.both, slipsCm: this.#slipsCm.both, rhythms: this.#rhythms.both };
  }

  turnTo(timeS: number): void {
    if (timeS < this.#periodEndS) return;
    this.#periodEndS = timeS + MEMORY_S;
    for (const recent of [this.#jittersS, this.#slipsCm, this.#rhythms]) recent.turn();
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
    this.#rhythms.add(row, timeS);
    this.#intervalsS[row] = stepSquared < LEAST_STEP_CM ** 2 ? Number.NaN : intervalS;
    const unevenS = Math.abs(this.#intervalsS[row] - beforeS);
    if (!(unevenS > 0 && waySquared > 0)) return;
    const bothS = beforeS + intervalS;
    const lagS = Math.abs(beforeS - (bothS * beforeTimesWay) / waySquared);
    this.#jittersS.raise(row, Math.min(unevenS, lagS * JITTER_MARGIN, JITTER_S.most));
    this.#slipsCm.raise(row, (Math.min(unevenS, lagS, LONGEST_UPDATE_S) * Math.sqrt(waySquared)) / bothS);
  }
}
