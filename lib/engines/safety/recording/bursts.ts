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
  const filter = new BacklogFilter(rows);
  for await (const frame of frames) yield* filter.add(frame);
  yield* filter.flush();
}

/** `withoutBacklog`, for frames that are pushed. They may gain rows, up to `rows`. */
export class BacklogFilter<Frame extends RowFrame> {
  readonly #held: Frame[] = [];
  readonly #removeBacklog: ReturnType<typeof backlogRemover>;

  constructor(rows: number) {
    this.#removeBacklog = backlogRemover(rows);
  }

  /** Returns the earlier frames that are now settled. */
  add(frame: Frame): Frame[] {
    const held = this.#held;
    const settled = held.splice(0, held.findLastIndex(({ timeS }) => frame.isCut || frame.timeS - timeS > BURST_S) + 1);
    this.#removeBacklog(frame, held);
    held.push(frame);
    return settled;
  }

  flush(): Frame[] {
    return this.#held.splice(0);
  }
}

/** Returns a function that takes out of the `held` frames what the next frame shows to have been backlog. */
function backlogRemover(rows: number): (frame: RowFrame, held: RowFrame[]) => void {
  /** As recorded. */
  const latestCm = new Float32Array(rows * 3).fill(Number.NaN);
  const latestS = new Float64Array(rows);
  const movedAtS = new Float64Array(rows);
  /** Of each drone's last stall: where and when it began, its last sample before the burst, and when it ended. */
  const stalledAtCm = new Float32Array(rows * 3);
  const stalledAtS = new Float64Array(rows);
  const heardAtS = new Float64Array(rows);
  const resumedAtS = new Float64Array(rows);

  function noteStall(row: number, timeS: number): void {
    for (let at = row * 3; at < row * 3 + 3; at++) stalledAtCm[at] = latestCm[at];
    stalledAtS[row] = movedAtS[row];
    heardAtS[row] = latestS[row];
    resumedAtS[row] = timeS;
  }

  function hold(row: number, held: RowFrame[]): void {
    for (const { positionsCm, sampledAtS } of held) {
      if (sampledAtS[row] < resumedAtS[row]) continue;
      sampledAtS[row] = heardAtS[row];
      for (let at = row * 3; at < row * 3 + 3; at++) positionsCm[at] = stalledAtCm[at];
    }
  }

  return ({ isCut, positionsCm, sampledAtS }, held) => {
    for (let row = 0; row < sampledAtS.length; row++) {
      const stepCm = isCut ? Number.NaN : cmBetween(positionsCm, latestCm, row);
      if (stepCm === 0) continue;
      const timeS = sampledAtS[row];
      const intervalS = timeS - movedAtS[row];
      if (Number.isNaN(stepCm)) resumedAtS[row] = Number.NEGATIVE_INFINITY;
      else if (intervalS > BURST_S && stepCm > LEAP_CM) noteStall(row, timeS);
      else if (timeS - resumedAtS[row] <= BURST_S) {
        const wayCm = cmBetween(positionsCm, stalledAtCm, row);
        const meanCmps = wayCm / (timeS - stalledAtS[row]);
        // A position that leaps away and back is no backlog, and must stay for the check to see.
        const hasLeaptBack = 2 * wayCm < cmBetween(latestCm, stalledAtCm, row);
        if (!hasLeaptBack && stepCm > BACKLOG_SPEED_RATIO * meanCmps * intervalS) hold(row, held);
      }
      movedAtS[row] = timeS;
    }
    latestCm.set(positionsCm);
    latestS.set(sampledAtS);
  };
}
