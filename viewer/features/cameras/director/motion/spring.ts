import { MathUtils } from "three";

/** An about-turn is common, and rounding must not choose its side; so the tie lies a little past it. */
const TIE_RAD = Math.PI + 0.1;

/** The short way from one angle to another. */
export function turnRad(fromRad: number, toRad: number): number {
  return TIE_RAD - MathUtils.euclideanModulo(TIE_RAD - (toRad - fromRad), 2 * Math.PI);
}

/** A critically damped follower: it starts and stops softly. Solved exactly, so the length of a step hardly matters. */
export class Spring {
  value = 0;
  readonly #lagS: number;
  #rate = 0;
  #goal: number | undefined;

  /** `lagS` is how far it trails a goal that moves steadily. */
  constructor(lagS: number) {
    this.#lagS = lagS;
  }

  /** The next goal is taken at once. */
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

  /** The value is not wrapped, so it never jumps by a turn. */
  followAngle(goalRad: number, elapsedS: number): number {
    const lastRad = this.#goal ?? goalRad;
    return this.follow(lastRad + turnRad(lastRad, goalRad), elapsedS);
  }
}
