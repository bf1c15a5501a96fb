import { MathUtils } from "three";

/**
 * Turns of exactly 180° are common, and rounding must not decide their direction, so the threshold lies a little past
 * that.
 */
const TIE_RAD = Math.PI + 0.1;

/** The shortest signed turn from one angle to another. */
export function turnRad(fromRad: number, toRad: number): number {
  return TIE_RAD - MathUtils.euclideanModulo(TIE_RAD - (toRad - fromRad), 2 * Math.PI);
}

/** A critically damped spring, solved analytically so that it hardly depends on the step length. */
export class Spring {
  value = 0;
  readonly #lagS: number;
  #rate = 0;
  #goal: number | undefined;

  /** `lagS` is how far it trails a goal that moves steadily. */
  constructor(lagS: number) {
    this.#lagS = lagS;
  }

  /** It snaps to the next goal. */
  reset(): void {
    this.#goal = undefined;
  }

  follow(goal: number, elapsedS: number): number {
    if (this.#goal === undefined) {
      this.#goal = this.value = goal;
      this.#rate = 0;
    }
    const meanGoal = (this.#goal + goal) / 2;
    const frequency = 2 / this.#lagS;
    const decay = Math.exp(-frequency * elapsedS);
    const error = this.value - meanGoal;
    const drift = (this.#rate + frequency * error) * elapsedS;
    this.value = meanGoal + (error + drift) * decay;
    this.#rate = (this.#rate - frequency * drift) * decay;
    this.#goal = goal;
    return this.value;
  }

  /** The value is not wrapped, so it never jumps by 2π. */
  followAngle(goalRad: number, elapsedS: number): number {
    const lastRad = this.#goal ?? goalRad;
    return this.follow(lastRad + turnRad(lastRad, goalRad), elapsedS);
  }
}
