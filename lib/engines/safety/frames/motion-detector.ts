import { MAX_DRONES } from "#core/drones/columns.ts";
import type { Step } from "./step.ts";

/** The reference position tracks its drone with this time constant, so that slow GPS drift is not taken for motion. */
const DRIFT_S = 10;
/** The error of GPS is taken to drift up to this many times as far as it jumps from one sample to the next. */
const DRIFT_PER_NOISE = 50;
/** No noise is taken to move a drone further than this. */
const MOST_NOISE_CM = 300;
/** The noise is judged by up to this many samples. */
const NOISE_SAMPLES = 60;
/** The false-positive rate: how often noise alone is taken for a departure. */
const FALSE_DEPARTURES = 1e-9;
/** By the number of samples, how many standard deviations of noise make a departure: the F distribution's tail. */
const DEVIATIONS = Array.from({ length: NOISE_SAMPLES + 1 }, (_, count) =>
  count === 0 ? Number.POSITIVE_INFINITY : Math.sqrt(2 * count * (FALSE_DEPARTURES ** (-1 / count) - 1)),
);
/** A drone counts as moving until this multiple of its last departure's duration has passed without another. */
const HOLD = { times: 2.5, mostS: 4 };

const [REST_A, REST_B, REST_COUNT, REST_FROM_S, LAST_A, LAST_B] = [0, 1, 2, 3, 4, 5];
const [NOISE_SQUARED, NOISE_COUNT, MOVING_FROM_S, MOVING_UNTIL_S, DRIFT_A, DRIFT_B] = [6, 7, 8, 9, 10, 11];
const WIDTH = 12;

/**
 * Detects horizontal or vertical motion in noisy positions. A departure is a move from the drone's reference position
 * (its resting place) by more than its noise explains; the new position then becomes the reference.
 */
export class MotionDetector {
  readonly #values = new Float64Array(MAX_DRONES * WIDTH);
  readonly #isVertical: boolean;

  constructor(direction: "sideways" | "vertical") {
    this.#isVertical = direction === "vertical";
  }

  /** Keeps its noise estimate. */
  restart(step: Step): void {
    const at = step.id * WIDTH;
    this.#restAt(step);
    this.#values[at + LAST_A] = Number.NaN;
    this.#values[at + MOVING_FROM_S] = this.#values[at + MOVING_UNTIL_S] = Number.NEGATIVE_INFINITY;
  }

  /** How far its position may drift while it stands still, going by its noise. */
  noisyDriftCm(id: number): number {
    return DRIFT_PER_NOISE * Math.sqrt(this.#values[id * WIDTH + NOISE_SQUARED]);
  }

  /**
   * It may stray by `leastCm` whatever its noise, and by `wanderCm` on top of its noise. Its resting place may drift by
   * `driftCm` on top of that of its noise; with an infinite one, what it has drifted so far is forgotten.
   */
  follow(step: Step, leastCm: number, wanderCm: number, driftCm: number): void {
    const values = this.#values;
    const at = step.id * WIDTH;
    const isVertical = this.#isVertical;
    const stepA = isVertical ? step.upCm : step.northCm;
    const stepB = isVertical ? 0 : step.eastCm;
    const offA = (isVertical ? step.z : step.x) - values[at + REST_A];
    const offB = (isVertical ? 0 : step.y) - values[at + REST_B];
    const offCm = Math.sqrt(offA * offA + offB * offB);
    const count = values[at + NOISE_COUNT];
    const noiseCm = count === 0 ? MOST_NOISE_CM : DEVIATIONS[count] * Math.sqrt(values[at + NOISE_SQUARED]);
    const hasCrept = values[at + DRIFT_A] ** 2 + values[at + DRIFT_B] ** 2 > 1;
    if (hasCrept || (offCm > leastCm && offCm > Math.min(wanderCm + noiseCm, MOST_NOISE_CM))) {
      this.#depart(step, offCm / Math.sqrt(stepA * stepA + stepB * stepB));
    } else {
      const share = Math.min(Math.max(1 / ++values[at + REST_COUNT], step.spanS / DRIFT_S), 1);
      values[at + REST_A] += offA * share;
      values[at + REST_B] += offB * share;
      if (driftCm === Number.POSITIVE_INFINITY) values[at + DRIFT_A] = values[at + DRIFT_B] = 0;
      else if (offCm > 0 && step.timeS - values[at + REST_FROM_S] > DRIFT_S) {
        // As a share of what is allowed, which changes with its height.
        const perCm = share / (driftCm + this.noisyDriftCm(step.id));
        values[at + DRIFT_A] += offA * perCm;
        values[at + DRIFT_B] += offB * perCm;
      }
      // White noise has six times its variance in a second difference, and steady flight has none.
      const bendSquared = (stepA - values[at + LAST_A]) ** 2 + (stepB - values[at + LAST_B]) ** 2;
      if (bendSquared >= 0 && step.timeS > values[at + MOVING_UNTIL_S]) {
        values[at + NOISE_COUNT] = Math.min(count + 1, NOISE_SAMPLES);
        const squared = bendSquared / (isVertical ? 6 : 12);
        values[at + NOISE_SQUARED] += (squared - values[at + NOISE_SQUARED]) / values[at + NOISE_COUNT];
      }
    }
    values[at + LAST_A] = stepA;
    values[at + LAST_B] = stepB;
  }

  /** Whether its latest stretch of movement has any part of this time. */
  isMoving(id: number, fromS: number, toS: number): boolean {
    return this.#values[id * WIDTH + MOVING_UNTIL_S] >= fromS && this.#values[id * WIDTH + MOVING_FROM_S] <= toS;
  }

  /** `steps` is its distance from the reference position, in steps of this size. */
  #depart(step: Step, steps: number): void {
    const values = this.#values;
    const at = step.id * WIDTH;
    const { timeS, spanS } = step;
    // From rest, the way takes twice as long as at the speed at its end.
    const tookS = Math.min(2 * steps * spanS || HOLD.mostS, timeS - values[at + REST_FROM_S]);
    const fromS = timeS - Math.max(Math.min(tookS, HOLD.mostS), spanS);
    // The checks may still be at work on a stretch that ended a few seconds ago.
    if (fromS > values[at + MOVING_UNTIL_S] + HOLD.mostS) values[at + MOVING_FROM_S] = fromS;
    values[at + MOVING_UNTIL_S] = timeS + Math.min(HOLD.times * Math.max(tookS, spanS), HOLD.mostS);
    this.#restAt(step);
  }

  #restAt({ id, timeS, x, y, z }: Step): void {
    const values = this.#values;
    values[id * WIDTH + REST_A] = this.#isVertical ? z : x;
    values[id * WIDTH + REST_B] = this.#isVertical ? 0 : y;
    values[id * WIDTH + DRIFT_A] = values[id * WIDTH + DRIFT_B] = 0;
    values[id * WIDTH + REST_COUNT] = 1;
    values[id * WIDTH + REST_FROM_S] = timeS;
  }
}
