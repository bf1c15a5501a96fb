import { MAX_DRONES } from "../../columns/columns.ts";
import { DIFFERENCE_SPAN_S, type Limits } from "../limits.ts";
import { ROUNDING_CM } from "./frame.ts";
import { setExtreme, type Tally } from "./tally.ts";
import type { Trails } from "./trails.ts";

const SPEED_KINDS = ["speed", "climb", "descent"] as const;
/** A straight line over a longer gap in the samples says nothing about acceleration. */
const LONGEST_GAP_S = 1.1;
const SPAN_S = DIFFERENCE_SPAN_S;

/** Speeds and acceleration, from a drone's trail. */
export class MotionCheck {
  /**
   * For each kind of speed, how far the drone has got ahead of one that flies at the limit. Late packets can put a
   * legal drone ahead by the limit times the jitter, and never by more; one that is too fast gets there in the end.
   */
  readonly #leadsCm = new Float32Array(MAX_DRONES * 3);
  readonly #nowCm = new Float64Array(3);
  readonly #middleCm = new Float64Array(3);
  readonly #earlyCm = new Float64Array(3);
  readonly #trails: Trails;
  readonly #tally: Tally;
  readonly #limitsMps = new Float64Array(3);
  #maxAccelerationMps2 = 0;
  #rate = 1;

  constructor(trails: Trails, tally: Tally) {
    this.#trails = trails;
    this.#tally = tally;
  }

  beginFrame(limits: Limits, rate: number): void {
    this.#limitsMps.set([limits.maxSpeedHorizontalMps, limits.maxClimbMps, limits.maxDescentMps]);
    this.#maxAccelerationMps2 = limits.maxAccelerationMps2;
    this.#rate = rate;
  }

  restart(id: number): void {
    this.#leadsCm[id * 3] = this.#leadsCm[id * 3 + 1] = this.#leadsCm[id * 3 + 2] = 0;
  }

  /** The trail has just got its sample for `timeS`, which is `stepCm` and `stepS` from the one before. */
  check(id: number, timeS: number, stepS: number, stepCm: Float64Array, jitterS: number): void {
    const now = this.#nowCm;
    const middle = this.#middleCm;
    this.#trails.read(id, timeS, now);
    // A trail that is still too short gives its start, and so a speed that the drone has at least had.
    const gapS = this.#trails.read(id, timeS - SPAN_S, middle);
    const northCm = now[0] - middle[0];
    const eastCm = now[1] - middle[1];
    const upCm = now[2] - middle[2];
    const levelStepCm = Math.sqrt(stepCm[0] * stepCm[0] + stepCm[1] * stepCm[1]);
    const { speed, climb, descent } = this.#tally.extremes;
    const toMps = 1 / (100 * SPAN_S * this.#rate);
    const levelMps = Math.sqrt(northCm * northCm + eastCm * eastCm) * toMps;
    const upMps = upCm * toMps;
    if (levelMps > speed.value) setExtreme(speed, levelMps, timeS, id);
    if (upMps > climb.value) setExtreme(climb, Math.max(0, upMps), timeS, id);
    if (-upMps > descent.value) setExtreme(descent, Math.max(0, -upMps), timeS, id);
    this.#judgeSpeed(id, 0, timeS, levelMps, levelStepCm, stepS, jitterS);
    this.#judgeSpeed(id, 1, timeS, upMps, stepCm[2], stepS, jitterS);
    this.#judgeSpeed(id, 2, timeS, -upMps, -stepCm[2], stepS, jitterS);
    if (Math.max(gapS, stepS) <= LONGEST_GAP_S) this.#checkAcceleration(id, timeS, gapS, jitterS);
  }

  #judgeSpeed(
    id: number,
    kind: number,
    timeS: number,
    mps: number,
    stepCm: number,
    stepS: number,
    jitterS: number,
  ): void {
    const limitCmps = this.#limitsMps[kind] * 100 * this.#rate;
    const allowedCm = limitCmps * jitterS;
    const leadCm = Math.max(0, this.#leadsCm[id * 3 + kind] + stepCm - limitCmps * stepS);
    // Bounded, so that a drone that has slowed down is soon in the clear.
    this.#leadsCm[id * 3 + kind] = Math.min(leadCm, 2 * allowedCm + limitCmps * SPAN_S);
    const isOver = mps > this.#limitsMps[kind] + (1.5 * ROUNDING_CM) / (100 * SPAN_S * this.#rate);
    if (isOver && leadCm >= allowedCm) this.#tally.drone(SPEED_KINDS[kind], id, timeS, mps, this.#nowCm);
  }

  #checkAcceleration(id: number, timeS: number, gapS: number, jitterS: number): void {
    const now = this.#nowCm;
    const middle = this.#middleCm;
    const early = this.#earlyCm;
    const earlyGapS = this.#trails.read(id, timeS - 2 * SPAN_S, early);
    if (earlyGapS > LONGEST_GAP_S) return;
    let bendSquared = 0;
    let waySquared = 0;
    let bendTimesWay = 0;
    for (let axis = 0; axis < 3; axis++) {
      const bendCm = now[axis] - 2 * middle[axis] + early[axis];
      const wayCm = now[axis] - early[axis];
      bendSquared += bendCm * bendCm;
      waySquared += wayCm * wayCm;
      bendTimesWay += bendCm * wayCm;
    }
    const toMps2 = 1 / (100 * (SPAN_S * this.#rate) ** 2);
    const mps2 = Math.sqrt(bendSquared) * toMps2;
    const { acceleration } = this.#tally.extremes;
    if (mps2 > acceleration.value) setExtreme(acceleration, mps2, timeS - SPAN_S, id);
    if (mps2 <= this.#maxAccelerationMps2) return;

    // A wrong time moves a sample along the drone's way, never across it. The middle one counts twice.
    const wayCm = Math.sqrt(waySquared);
    const alongCm = wayCm > 0 ? Math.abs(bendTimesWay) / wayCm : 0;
    const sureAlongCm = Math.max(0, alongCm - (wayCm / SPAN_S) * jitterS);
    const sureCm = Math.sqrt(Math.max(0, bendSquared - alongCm ** 2) + sureAlongCm ** 2) - 3 * ROUNDING_CM;
    // Straight lines between sparse samples, and wrong times, each stretch a bend by up to this much.
    const stretch = (1 + jitterS / (2 * SPAN_S)) ** 2 + (Math.max(gapS, earlyGapS) / SPAN_S) ** 2 / 8;
    if (sureCm * toMps2 > this.#maxAccelerationMps2 * stretch)
      this.#tally.drone("acceleration", id, timeS - SPAN_S, mps2, middle);
  }
}
