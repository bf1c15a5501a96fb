import { LONGEST_UPDATE_S } from "../frames/frame.ts";
import { JitterEstimator } from "./jitter-estimator.ts";
import { cmBetween, type RowFrame } from "./row-frames.ts";

const NEVER = Number.NEGATIVE_INFINITY;
/** Before a smaller step, the drone may really have stood still. If it did not, the error is no larger. */
const LEAST_UPDATE_CM = 10;

/**
 * A sender may repeat a drone's position until its next update, so one that reports at 2 Hz seems to stand and then
 * leap. This holds frames back until the next update is known, and dates the repeats by the update that they repeat.
 */
export class Repeats {
  readonly jitterEstimator: JitterEstimator;
  readonly #held: RowFrame[] = [];
  /** As recorded. */
  readonly #latestCm: Float32Array;
  readonly #latestS: Float64Array;
  readonly #movedAtS: Float64Array;
  /** 1 while a drone's last move is its first. How long that took shows only at the second. */
  readonly #hasJustLeft: Uint8Array;

  constructor(rows: number) {
    this.jitterEstimator = new JitterEstimator(rows);
    this.#latestCm = new Float32Array(rows * 3).fill(Number.NaN);
    this.#latestS = new Float64Array(rows);
    this.#movedAtS = new Float64Array(rows).fill(NEVER);
    this.#hasJustLeft = new Uint8Array(rows);
  }

  /** Takes ownership of the frame, and returns the frames that are now final. */
  add(frame: RowFrame): RowFrame[] {
    const { timeS, positionsCm, sampledAtS, isCut } = frame;
    const held = this.#held;
    const movedAtS = this.#movedAtS;
    const final = isCut ? this.flush() : [];
    this.jitterEstimator.advanceTo(timeS);
    for (let row = 0; row < movedAtS.length; row++) {
      const stepCm = cmBetween(positionsCm, this.#latestCm, row);
      if (stepCm === 0) continue;
      const [fromS, toS] = [movedAtS[row], sampledAtS[row]];
      const isRepeated = this.#latestS[row] > fromS;
      // A drone comes back with an update. One that is there from the start may have had its position for a while.
      movedAtS[row] = held.length === 0 && Number.isNaN(stepCm) ? NEVER : toS;
      const wasFirstMove = this.#hasJustLeft[row] === 1;
      const isFirstMove = isRepeated && toS - fromS > LONGEST_UPDATE_S;
      this.#hasJustLeft[row] = Number(isFirstMove && stepCm > 0);
      if (Number.isNaN(stepCm)) continue;
      this.jitterEstimator.note(row, toS, isFirstMove ? Number.NaN : toS - fromS, this.#latestCm, positionsCm);
      if (isFirstMove || !isRepeated || stepCm < LEAST_UPDATE_CM) continue;
      this.#backdate(row, fromS, toS);
      if (wasFirstMove) this.#backdate(row, 2 * fromS - toS, fromS);
    }
    this.#latestCm.set(positionsCm);
    this.#latestS.set(sampledAtS);
    held.push(frame);
    const firstOpen = held.findIndex((open) => timeS - open.timeS <= 2 * LONGEST_UPDATE_S);
    return [...final, ...held.splice(0, firstOpen)];
  }

  flush(): RowFrame[] {
    this.#latestCm.fill(Number.NaN);
    return this.#held.splice(0);
  }

  /** The samples between two times become repeats of one at the first. */
  #backdate(row: number, fromS: number, toS: number): void {
    const held = this.#held;
    for (let place = held.length - 1; place >= 0 && held[place].sampledAtS[row] > fromS; place--) {
      if (held[place].sampledAtS[row] < toS) held[place].sampledAtS[row] = fromS;
    }
  }
}
