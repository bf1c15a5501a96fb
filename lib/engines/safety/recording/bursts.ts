import { cmBetween, type RowFrame } from "./row-frames.ts";

/** A longer silence is a stall, and its backlog arrives within this time after it. */
const BURST_S = 0.3;
/** After a smaller step, the drone may simply have stood still. */
const LEAP_CM = 30;
/** An update is backlog if it seems this many times faster than the flight since the stall began. */
const BACKLOG_SPEED_RATIO = 1.5;

/**
 * A link that stalls then delivers its backlog at once, and seconds of flight seem to take a tenth of one. Only the
 * last position of such a burst is fresh, so until it comes the drone is held where it was before the stall.
 */
export async function* withoutBacklog(frames: AsyncIterable<RowFrame>, rows: number): AsyncGenerator<RowFrame> {
  const bursts = new Bursts(rows);
  const held: RowFrame[] = [];
  for await (const frame of frames) {
    while (held.length > 0 && (frame.isCut || frame.timeS - held[0].timeS > BURST_S)) yield* held.splice(0, 1);
    bursts.follow(frame, held);
    held.push(frame);
  }
  yield* held;
}

class Bursts {
  /** As recorded. */
  readonly #latestCm: Float32Array;
  readonly #latestS: Float64Array;
  readonly #movedAtS: Float64Array;
  /** Of each drone's last stall: where and when it began, its last sample before the burst, and when it ended. */
  readonly #stalledAtCm: Float32Array;
  readonly #stalledAtS: Float64Array;
  readonly #heardAtS: Float64Array;
  readonly #resumedAtS: Float64Array;

  constructor(rows: number) {
    this.#latestCm = new Float32Array(rows * 3).fill(Number.NaN);
    this.#latestS = new Float64Array(rows);
    this.#movedAtS = new Float64Array(rows);
    this.#stalledAtCm = new Float32Array(rows * 3);
    this.#stalledAtS = new Float64Array(rows);
    this.#heardAtS = new Float64Array(rows);
    this.#resumedAtS = new Float64Array(rows);
  }

  /** Takes out of the `held` frames what this one shows to have been backlog. */
  follow({ isCut, positionsCm, sampledAtS }: RowFrame, held: RowFrame[]): void {
    for (let row = 0; row < this.#movedAtS.length; row++) {
      const stepCm = isCut ? Number.NaN : cmBetween(positionsCm, this.#latestCm, row);
      if (stepCm === 0) continue;
      const timeS = sampledAtS[row];
      const intervalS = timeS - this.#movedAtS[row];
      if (Number.isNaN(stepCm)) this.#resumedAtS[row] = Number.NEGATIVE_INFINITY;
      else if (intervalS > BURST_S && stepCm > LEAP_CM) this.#noteStall(row, timeS);
      else if (timeS - this.#resumedAtS[row] <= BURST_S) {
        const wayCm = cmBetween(positionsCm, this.#stalledAtCm, row);
        const meanCmps = wayCm / (timeS - this.#stalledAtS[row]);
        // A position that leaps away and back is no backlog, and must stay for the check to see.
        const hasLeaptBack = 2 * wayCm < cmBetween(this.#latestCm, this.#stalledAtCm, row);
        if (!hasLeaptBack && stepCm > BACKLOG_SPEED_RATIO * meanCmps * intervalS) this.#hold(row, held);
      }
      this.#movedAtS[row] = timeS;
    }
    this.#latestCm.set(positionsCm);
    this.#latestS.set(sampledAtS);
  }

  #noteStall(row: number, timeS: number): void {
    for (let at = row * 3; at < row * 3 + 3; at++) this.#stalledAtCm[at] = this.#latestCm[at];
    this.#stalledAtS[row] = this.#movedAtS[row];
    this.#heardAtS[row] = this.#latestS[row];
    this.#resumedAtS[row] = timeS;
  }

  #hold(row: number, held: RowFrame[]): void {
    for (const { positionsCm, sampledAtS } of held) {
      if (sampledAtS[row] < this.#resumedAtS[row]) continue;
      sampledAtS[row] = this.#heardAtS[row];
      for (let at = row * 3; at < row * 3 + 3; at++) positionsCm[at] = this.#stalledAtCm[at];
    }
  }
}
