import { Vector3 } from "three";

/** The filter's time constant. With a shorter one, centimetre rounding and arrival jitter would show as shaking. */
const MEMORY_S = 0.22;
/** The weight of each new sample in the interval's moving average. */
const INTERVAL_WEIGHT = 0.2;
const errorM = new Vector3();
const stepMps = new Vector3();
/** A drone may stop along the ground while it goes on climbing. */
const STOPPING_AXES = [["x", "z"], ["y"]] as const;

/** Velocity and acceleration from positions: a critically damped alpha-beta-gamma filter, for uneven intervals. */
export class MotionFilter {
  readonly velocityMps = new Vector3();
  readonly accelerationMps2 = new Vector3();
  /** The usual time between samples; 0 until there have been two. */
  intervalS = 0;
  readonly #positionM = new Vector3();
  readonly #sampleM = new Vector3();
  /** A moving average of the velocity between samples. It lags, but cannot overshoot. */
  readonly #meanMps = new Vector3();
  #samples = 0;

  start(positionM: Vector3): void {
    this.#positionM.copy(this.#sampleM.copy(positionM));
    this.#meanMps.setScalar(0);
    this.velocityMps.setScalar(0);
    this.accelerationMps2.setScalar(0);
    this.intervalS = 0;
    this.#samples = 1;
  }

  add(gapS: number, positionM: Vector3): void {
    const { velocityMps, accelerationMps2 } = this;
    const count = ++this.#samples;
    this.intervalS += (gapS - this.intervalS) * Math.max(INTERVAL_WEIGHT, 1 / (count - 1));
    this.#positionM.addScaledVector(velocityMps, gapS).addScaledVector(accelerationMps2, gapS ** 2 / 2);
    velocityMps.addScaledVector(accelerationMps2, gapS);
    errorM.subVectors(positionM, this.#positionM);

    // Two samples that arrive in a burst were not taken that close together.
    const stepS = Math.max(gapS, this.intervalS);
    const kept = Math.exp(-stepS / Math.max(MEMORY_S, this.intervalS / 2));
    // The first few samples use a least-squares line, or the speed would have to ramp up from zero.
    const line = { alpha: (4 * count - 2) / (count * (count + 1)), beta: 6 / (count * (count + 1)) };
    const alpha = Math.max(line.alpha, 1 - kept ** 3);
    const beta = Math.max(line.beta, 1.5 * (1 - kept) ** 2 * (1 + kept));
    this.#positionM.addScaledVector(errorM, alpha);
    velocityMps.addScaledVector(errorM, (count === 2 ? 1 : beta) / stepS);
    if (count > 2) accelerationMps2.addScaledVector(errorM, (1 - kept) ** 3 / stepS ** 2);

    this.#meanMps.lerp(stepMps.subVectors(positionM, this.#sampleM).divideScalar(stepS), 1 - kept);
    this.#sampleM.copy(positionM);
    this.#stopOvershoot();
  }

  /**
   * After a dead stop, such as a pause, the filter would report a quarter of the old speed backwards, and a camera
   * would take that for a U-turn. So a velocity against the way that the samples have gone means rest.
   */
  #stopOvershoot(): void {
    for (const axes of STOPPING_AXES) {
      let along = 0;
      for (const axis of axes) along += this.velocityMps[axis] * this.#meanMps[axis];
      if (along >= 0) continue;
      for (const axis of axes) {
        this.#positionM[axis] = this.#sampleM[axis];
        this.velocityMps[axis] = this.accelerationMps2[axis] = 0;
      }
    }
  }
}
