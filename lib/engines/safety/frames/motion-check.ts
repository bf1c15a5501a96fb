import { DIFFERENCE_SPAN_S, type Limits } from "#contract/limits/safety-limits.ts";
import { MAX_DRONES } from "#core/drones/columns.ts";
import { LONGEST_UPDATE_S, ROUNDING_CM } from "./frame.ts";
import { type FrameReporter, setExtreme } from "./frame-reporter.ts";
import { HistoryPoint, type SampleHistory } from "./sample-history.ts";
import type { Step } from "./step.ts";

const SPEED_KINDS = ["speed", "climb", "descent"] as const;
const SPAN_S = DIFFERENCE_SPAN_S;

/** Speeds and acceleration, from a drone's history. */
export class MotionCheck {
  /**
   * A leaky bucket for each kind of speed: the distance gained on a drone that flies at the limit. Late packets can add
   * at most the limit times the jitter; a drone that is too fast exceeds that in the end.
   */
  readonly #leadsCm = new Float32Array(MAX_DRONES * 3);
  readonly #middle = new HistoryPoint();
  readonly #early = new HistoryPoint();
  readonly #history: SampleHistory;
  readonly #reporter: FrameReporter;
  readonly #limitsMps = new Float64Array(3);
  #maxAccelerationMps2 = 0;
  #rate = 1;
  /** From centimetres over the span. */
  #toMps = 0;

  constructor(history: SampleHistory, reporter: FrameReporter) {
    this.#history = history;
    this.#reporter = reporter;
  }

  beginFrame(limits: Limits, rate: number): void {
    this.#limitsMps.set([limits.maxSpeedHorizontalMps, limits.maxClimbMps, limits.maxDescentMps]);
    this.#maxAccelerationMps2 = limits.maxAccelerationMps2;
    this.#rate = rate;
    this.#toMps = 1 / (100 * SPAN_S * rate);
  }

  restart(id: number): void {
    this.#leadsCm[id * 3] = this.#leadsCm[id * 3 + 1] = this.#leadsCm[id * 3 + 2] = 0;
  }

  /** The history has just got the step's sample. */
  check(step: Step): void {
    const { id, timeS } = step;
    const middle = this.#middle;
    // A history that is still too short gives its start, and so a speed that the drone has at least had.
    middle.timeS = timeS - SPAN_S;
    this.#history.read(id, middle);
    const { speed, climb, descent } = this.#reporter.extremes;
    const levelMps = Math.sqrt((step.x - middle.x) ** 2 + (step.y - middle.y) ** 2) * this.#toMps;
    const upMps = (step.z - middle.z) * this.#toMps;
    if (levelMps > speed.value) setExtreme(speed, levelMps, timeS, id);
    if (upMps > climb.value) setExtreme(climb, Math.max(0, upMps), timeS, id);
    if (-upMps > descent.value) setExtreme(descent, Math.max(0, -upMps), timeS, id);
    this.#judgeSpeed(step, 0, levelMps, Math.sqrt(step.northCm ** 2 + step.eastCm ** 2));
    this.#judgeSpeed(step, 1, upMps, step.upCm);
    this.#judgeSpeed(step, 2, -upMps, -step.upCm);
    // A straight line over a longer gap in the samples says nothing about acceleration.
    if (middle.gapS <= LONGEST_UPDATE_S && step.spanS <= LONGEST_UPDATE_S) this.#checkAcceleration(step);
  }

  /** `stepCm` is the part of the step that this kind of speed counts. */
  #judgeSpeed(step: Step, kind: number, mps: number, stepCm: number): void {
    const leadsCm = this.#leadsCm;
    const at = step.id * 3 + kind;
    const limitMps = this.#limitsMps[kind];
    const limitCmps = limitMps * 100 * this.#rate;
    const leadCm = leadsCm[at] + stepCm - limitCmps * step.spanS;
    if (leadCm > 0 || mps > limitMps) this.#judgeLead(step, kind, mps, Math.max(0, leadCm));
    else leadsCm[at] = 0;
  }

  #judgeLead(step: Step, kind: number, mps: number, leadCm: number): void {
    const limitCmps = this.#limitsMps[kind] * 100 * this.#rate;
    const allowedCm = limitCmps * step.jitterS;
    // Capped, so that the violation ends soon after the drone slows down.
    this.#leadsCm[step.id * 3 + kind] = Math.min(leadCm, 2 * allowedCm + limitCmps * SPAN_S);
    const isOver = mps > this.#limitsMps[kind] + (1.5 * ROUNDING_CM) / (100 * SPAN_S * this.#rate);
    if (isOver && leadCm >= allowedCm)
      this.#reporter.drone(SPEED_KINDS[kind], step.id, step.timeS, mps, this.#limitsMps[kind], step);
  }

  /** Of a drone that reports less often, the span is its own interval, or all three points would lie on one line. */
  #checkAcceleration({ id, timeS, spanS: intervalS, jitterS, x, y, z }: Step): void {
    const middle = this.#middle;
    const early = this.#early;
    const spanS = Math.max(SPAN_S, intervalS);
    if (spanS > SPAN_S) {
      middle.timeS = timeS - spanS;
      this.#history.read(id, middle);
    }
    early.timeS = timeS - 2 * spanS;
    this.#history.read(id, early);
    if (early.gapS > LONGEST_UPDATE_S) return;
    const bendX = x - 2 * middle.x + early.x;
    const bendY = y - 2 * middle.y + early.y;
    const bendZ = z - 2 * middle.z + early.z;
    const bendSquared = bendX * bendX + bendY * bendY + bendZ * bendZ;
    const toMps2 = 1 / (100 * (spanS * this.#rate) ** 2);
    const mps2 = Math.sqrt(bendSquared) * toMps2;
    const { acceleration } = this.#reporter.extremes;
    if (mps2 > acceleration.value) setExtreme(acceleration, mps2, timeS - spanS, id);
    if (mps2 <= this.#maxAccelerationMps2) return;

    // A timing error is along-track, never cross-track. The middle sample has twice the weight.
    const wayCm = Math.sqrt((x - early.x) ** 2 + (y - early.y) ** 2 + (z - early.z) ** 2);
    const bendTimesWay = bendX * (x - early.x) + bendY * (y - early.y) + bendZ * (z - early.z);
    const alongCm = wayCm > 0 ? Math.abs(bendTimesWay) / wayCm : 0;
    const sureAlongCm = Math.max(0, alongCm - (wayCm / spanS) * jitterS);
    const sureCm = Math.sqrt(Math.max(0, bendSquared - alongCm ** 2) + sureAlongCm ** 2) - 3 * ROUNDING_CM;
    // Linear interpolation and timing errors can each inflate the second difference by up to this much.
    const stretch = (1 + jitterS / (2 * spanS)) ** 2 + (Math.max(middle.gapS, early.gapS) / spanS) ** 2 / 8;
    if (sureCm * toMps2 > this.#maxAccelerationMps2 * stretch)
      this.#reporter.drone("acceleration", id, timeS - spanS, mps2, this.#maxAccelerationMps2, middle);
  }
}
