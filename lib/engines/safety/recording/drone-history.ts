import { LONGEST_UPDATE_S } from "../frames/frame.ts";

export type Vector = [north: number, east: number, up: number];

/** A velocity is taken over at least this time, so that jitter is a small part of it. */
const BASELINE_S = 0.3;
/** A drone is silent after so many of its usual intervals, within these bounds. A lossy link seldom drops five in a row. */
const SILENT = { intervals: 5.5, leastS: LONGEST_UPDATE_S, mostS: 3.5 };
/** A drone that gets so far sideways, so soon after its first sample, was not parked before it. */
const UNDER_WAY = { cm: 250, withinS: 3 };

/** What one drone of a recording has reported so far. */
export class DroneHistory {
  readonly atCm: Vector = [Number.NaN, Number.NaN, Number.NaN];
  /** Of its latest sample, and of the latest that had a new position: the time, and the number of the frame. */
  heardS = Number.NaN;
  heardIn = 0;
  movedS = Number.NaN;
  movedIn = 0;
  /** The length of that move, and its time since the one before. */
  stepCm = 0;
  stepS = 0;
  /** As of its latest sample. */
  heightCm = 0;
  isGrounded = false;
  hasFlown = false;
  wasUnderWay = false;
  /** When a roster last had it armed; and armed without a 3D fix, so that it could fly while its position stood still. */
  armedAtS = Number.NEGATIVE_INFINITY;
  unfixedAtS = Number.NEGATIVE_INFINITY;
  /** Two earlier positions in motion, with their times. The newer replaces the older once it is `BASELINE_S` old. */
  #older = new Float64Array(4);
  #newer = new Float64Array(4);
  #first: { atCm: Vector; timeS: number } | undefined;
  #intervals = 0;
  #sumOfIntervalsS = 0;

  /** For longer than this without a sample, it was silent. Ask when the whole recording has been read. */
  get silentAfterS(): number {
    const usualS = this.#sumOfIntervalsS / this.#intervals || Number.POSITIVE_INFINITY;
    return Math.max(SILENT.leastS, Math.min(SILENT.intervals * usualS, SILENT.mostS));
  }

  /** It has moved for long enough to tell its velocity. */
  get hasVelocity(): boolean {
    return this.movedS - this.#older[3] >= BASELINE_S;
  }

  /** On the way to its latest new position. */
  velocityCmps(): Vector {
    const older = this.#older;
    const along = (axis: number): number => (this.atCm[axis] - older[axis]) / (this.movedS - older[3]) || 0;
    return [along(0), along(1), along(2)];
  }

  hear(timeS: number, frame: number): void {
    if (timeS - this.heardS <= LONGEST_UPDATE_S) {
      this.#intervals++;
      this.#sumOfIntervalsS += timeS - this.heardS;
    }
    this.heardS = timeS;
    this.heardIn = frame;
  }

  /** Before `hear`. A `stepCm` of NaN says that it did not fly there. */
  move(positionsCm: Float32Array, row: number, stepCm: number, timeS: number, frame: number): void {
    const hasRested = this.heardS - this.movedS > LONGEST_UPDATE_S;
    if (hasRested) this.#setBoth(this.heardS);
    for (let axis = 0; axis < 3; axis++) this.atCm[axis] = positionsCm[row * 3 + axis];
    this.#first ??= { atCm: [...this.atCm], timeS };
    if (timeS - this.#first.timeS <= UNDER_WAY.withinS) {
      const [northCm, eastCm] = this.#first.atCm;
      this.wasUnderWay ||= Math.hypot(this.atCm[0] - northCm, this.atCm[1] - eastCm) > UNDER_WAY.cm;
    }
    if (Number.isNaN(stepCm)) this.#setBoth(timeS);
    else if (timeS - this.#newer[3] >= BASELINE_S) {
      [this.#older, this.#newer] = [this.#newer, this.#older];
      this.#newer.set(this.atCm);
      this.#newer[3] = timeS;
    }
    this.stepCm = stepCm || 0;
    this.stepS = timeS - this.movedS;
    this.movedS = timeS;
    this.movedIn = frame;
  }

  #setBoth(timeS: number): void {
    for (const move of [this.#older, this.#newer]) move.set([...this.atCm, timeS]);
  }
}
