import { TrailPoint, type Trails } from "./trails.ts";

/** What the usual two reports a second leave open. It is the resolution of every sampled check, and so no doubt. */
const RESOLUTION = { gapS: 0.5, cm: 12.5 };
/** The velocities on either side of a gap are taken over this time. */
const BASELINE_S = 0.5;

/** How far from the straight line between two samples a drone may have been, for all that a limited acceleration tells. */
export class Leeway {
  accelerationCmps2 = 0;
  readonly #trails: Trails;
  /** Before the gap, at its ends, and after it. */
  readonly #points = Array.from({ length: 4 }, () => new TrailPoint());

  constructor(trails: Trails) {
    this.#trails = trails;
  }

  /** At a point that has just been read from the drone's trail. */
  cmAt(id: number, { timeS, earlyS, gapS }: TrailPoint): number {
    if (gapS <= RESOLUTION.gapS) return 0;
    const [before, start, end, after] = this.#points;
    before.timeS = earlyS - BASELINE_S;
    start.timeS = earlyS;
    end.timeS = earlyS + gapS;
    after.timeS = end.timeS + BASELINE_S;
    for (const point of this.#points) this.#trails.read(id, point);
    const turnCm = Math.hypot(
      after.x - end.x - start.x + before.x,
      after.y - end.y - start.y + before.y,
      after.z - end.z - start.z + before.z,
    );
    // A drone that leaves a gap as it entered had to swerve out and back, which gets it only half as far.
    const turningCmps2 = turnCm / BASELINE_S / (gapS + BASELINE_S);
    const usableCmps2 = (this.accelerationCmps2 + Math.min(turningCmps2, this.accelerationCmps2)) / 2;
    return Math.max((usableCmps2 * (timeS - earlyS) * (end.timeS - timeS)) / 2 - RESOLUTION.cm, 0);
  }
}
