import { HistoryPoint, type SampleHistory } from "./sample-history.ts";

/** The uncertainty at the usual 2 Hz. It is the resolution of every sampled check, and so is not counted. */
const RESOLUTION = { gapS: 0.5, cm: 12.5 };
/** The velocities on either side of a gap are taken over this time. */
const BASELINE_S = 0.5;

/** How far a drone with bounded acceleration may have been from the straight line between two samples. */
export class GapUncertainty {
  accelerationCmps2 = 0;
  readonly #history: SampleHistory;
  /** Before the gap, at its ends, and after it. */
  readonly #points = Array.from({ length: 4 }, () => new HistoryPoint());

  constructor(history: SampleHistory) {
    this.#history = history;
  }

  /** At a point that has just been read from the drone's history. */
  cmAt(id: number, { timeS, earlyS, gapS }: HistoryPoint): number {
    if (gapS <= RESOLUTION.gapS) return 0;
    const [before, start, end, after] = this.#points;
    before.timeS = earlyS - BASELINE_S;
    start.timeS = earlyS;
    end.timeS = earlyS + gapS;
    after.timeS = end.timeS + BASELINE_S;
    for (const point of this.#points) this.#history.read(id, point);
    const turnCm = Math.hypot(
      after.x - end.x - start.x + before.x,
      after.y - end.y - start.y + before.y,
      after.z - end.z - start.z + before.z,
    );
    // With equal velocities on both sides of the gap, it had to swerve out and back, which halves the largest
    // deviation.
    const turningCmps2 = turnCm / BASELINE_S / (gapS + BASELINE_S);
    const usableCmps2 = (this.accelerationCmps2 + Math.min(turningCmps2, this.accelerationCmps2)) / 2;
    return Math.max((usableCmps2 * (timeS - earlyS) * (end.timeS - timeS)) / 2 - RESOLUTION.cm, 0);
  }
}
