import { MathUtils, Vector3 } from "three";
import { GRAVITY_MPS2 } from "#core/geo/units.ts";
import { headingOf } from "./framing.ts";
import { type Attitude, createSubject, type Subject } from "./situation.ts";
import { Spring, turnRad } from "./spring.ts";

/** Below the first speed the course is noise; above the second it is fully trusted. */
const COURSE_MPS = { noise: 0.6, sure: 2.5 };
const COURSE_LAG_S = 0.2;
const GROUP_LAG_S = 0.9;
const AXES = ["x", "y", "z"] as const;

export function hasCourse({ velocityMps }: Subject): boolean {
  return Math.hypot(velocityMps.x, velocityMps.z) > COURSE_MPS.noise;
}

/** The subject's motion, interpolated between frames and smoothed. */
export class Flight {
  isGroup = false;
  /** Exact for a drone. Smoothed for a group, whose centre jumps whenever lights go on or off. */
  readonly positionM = new Vector3();
  readonly extentM = new Vector3();
  readonly velocityMps = new Vector3();
  readonly accelerationMps2 = new Vector3();
  readonly attitude: Attitude = { headingRad: 0, pitchRad: 0, rollRad: 0 };
  /** The direction of travel. It keeps its last value in a hover. */
  courseRad = 0;
  /** Clockwise. */
  turnRadPerS = 0;
  readonly #reported = createSubject();
  readonly #centreM = AXES.map(() => new Spring(GROUP_LAG_S));
  readonly #extentM = AXES.map(() => new Spring(GROUP_LAG_S));

  get speedMps(): number {
    return this.velocityMps.length();
  }

  get radiusM(): number {
    return this.extentM.length();
  }

  jumpTo(subject: Subject): void {
    const { velocityMps, attitude } = subject;
    this.courseRad = hasCourse(subject) ? headingOf(velocityMps) : (attitude?.headingRad ?? 0);
    for (const spring of [...this.#centreM, ...this.#extentM]) spring.reset();
    this.advance(subject, 1, 0);
  }

  /** Moves a fraction of the remaining way to `subject`, over `elapsedS`. */
  advance(subject: Subject, share: number, elapsedS: number): void {
    this.isGroup = subject.isGroup;
    this.#reported.positionM.lerp(subject.positionM, share);
    this.#reported.extentM.lerp(subject.extentM, share);
    this.velocityMps.lerp(subject.velocityMps, share);
    this.accelerationMps2.lerp(subject.accelerationMps2, share);
    this.positionM.copy(this.#reported.positionM);
    this.extentM.copy(this.#reported.extentM);
    if (this.isGroup) this.#steady(elapsedS);
    this.#steer(subject.attitude, share, elapsedS);
  }

  #steady(elapsedS: number): void {
    const { positionM, extentM } = this.#reported;
    AXES.forEach((axis, index) => {
      // Aiming ahead by the spring's lag cancels it.
      const aheadM = positionM[axis] + this.velocityMps[axis] * (elapsedS > 0 ? GROUP_LAG_S : 0);
      this.positionM[axis] = this.#centreM[index].follow(aheadM, elapsedS);
      const behindM = Math.abs(positionM[axis] - this.positionM[axis]);
      this.extentM[axis] = this.#extentM[index].follow(extentM[axis] + behindM, elapsedS);
    });
  }

  #steer(reported: Attitude | undefined, share: number, elapsedS: number): void {
    const { velocityMps: velocity, accelerationMps2: acceleration, attitude } = this;
    const groundMps = Math.hypot(velocity.x, velocity.z);
    const confidence = MathUtils.smoothstep(groundMps, COURSE_MPS.noise, COURSE_MPS.sure);
    const pull = -Math.expm1((-confidence * elapsedS) / COURSE_LAG_S);
    this.courseRad += turnRad(this.courseRad, headingOf(velocity)) * pull;
    const rightwardMps2 =
      confidence && (confidence * (velocity.x * acceleration.z - velocity.z * acceleration.x)) / groundMps;
    this.turnRadPerS = confidence && rightwardMps2 / groundMps;
    if (reported) {
      attitude.headingRad += turnRad(attitude.headingRad, reported.headingRad) * share;
      attitude.pitchRad += (reported.pitchRad - attitude.pitchRad) * share;
      attitude.rollRad += turnRad(attitude.rollRad, reported.rollRad) * share;
      attitude.rollRad = turnRad(0, attitude.rollRad);
    } else {
      attitude.headingRad = this.courseRad;
      attitude.pitchRad = confidence * Math.atan2(velocity.y, groundMps);
      attitude.rollRad = Math.atan(rightwardMps2 / GRAVITY_MPS2);
    }
  }
}
