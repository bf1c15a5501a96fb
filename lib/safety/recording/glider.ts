import { Cadences } from "./cadences.ts";
import { cmBetween, LONGEST_UPDATE_S, type RowFrame } from "./row-frames.ts";

const NEVER = Number.NEGATIVE_INFINITY;

/**
 * A recording repeats a drone's position until its next update, so one that reports at 2 Hz seems to stand and then
 * leap. This holds frames back until the next update is known, and puts the drone on the straight line to it.
 */
export class Glider {
  readonly cadences: Cadences;
  readonly #held: RowFrame[] = [];
  /** As recorded. */
  readonly #latestCm: Float32Array;
  readonly #movedAtS: Float64Array;
  /** Where a drone was before its first move. How long that took shows only at the second. NaN once it has. */
  readonly #restedAtCm: Float32Array;

  constructor(rows: number) {
    this.cadences = new Cadences(rows);
    this.#latestCm = new Float32Array(rows * 3).fill(Number.NaN);
    this.#movedAtS = new Float64Array(rows).fill(NEVER);
    this.#restedAtCm = new Float32Array(rows * 3);
  }

  /** Takes the frame over, and returns those that are now final. */
  add(frame: RowFrame): RowFrame[] {
    const { timeS, positionsCm, isCut } = frame;
    const held = this.#held;
    const movedAtS = this.#movedAtS;
    const latestCm = this.#latestCm;
    const restedAtCm = this.#restedAtCm;
    const final = isCut ? this.flush() : [];
    const previousS = held.at(-1)?.timeS;
    this.cadences.turnTo(timeS);
    for (let row = 0; row < movedAtS.length; row++) {
      const stepCm = cmBetween(positionsCm, latestCm, row);
      if (Number.isNaN(stepCm)) {
        // A drone comes back with an update. One that is there from the start may have had its position for a while.
        movedAtS[row] = previousS === undefined ? NEVER : timeS;
        restedAtCm[row * 3] = Number.NaN;
      }
      if (!(stepCm > 0)) continue;
      const fromS = movedAtS[row];
      movedAtS[row] = timeS;
      const isFirstMove = timeS - fromS > LONGEST_UPDATE_S;
      this.cadences.note(row, timeS, isFirstMove ? Number.NaN : timeS - fromS, stepCm);
      if (isFirstMove) {
        for (let at = row * 3; at < row * 3 + 3; at++) restedAtCm[at] = latestCm[at];
        continue;
      }
      if (!Number.isNaN(restedAtCm[row * 3])) this.#glide(row, restedAtCm, 2 * fromS - timeS, latestCm, fromS);
      restedAtCm[row * 3] = Number.NaN;
      if (fromS !== previousS) this.#glide(row, latestCm, fromS, positionsCm, timeS);
    }
    latestCm.set(positionsCm);
    held.push(frame);
    const firstOpen = held.findIndex((open) => timeS - open.timeS <= 2 * LONGEST_UPDATE_S);
    return [...final, ...held.splice(0, firstOpen)];
  }

  flush(): RowFrame[] {
    this.#latestCm.fill(Number.NaN);
    return this.#held.splice(0);
  }

  #glide(row: number, fromCm: Float32Array, fromS: number, toCm: Float32Array, toS: number): void {
    const held = this.#held;
    for (let place = held.length - 1; place >= 0 && held[place].timeS > fromS; place--) {
      const { timeS, positionsCm } = held[place];
      if (timeS >= toS) continue;
      if (Number.isNaN(positionsCm[row * 3])) return;
      const share = (timeS - fromS) / (toS - fromS);
      for (let at = row * 3; at < row * 3 + 3; at++) positionsCm[at] = fromCm[at] + (toCm[at] - fromCm[at]) * share;
    }
  }
}
