import type { Limits } from "#contract/limits/safety-limits.ts";
import { MAX_DRONES } from "#core/drones/columns.ts";
import { FenceSet } from "../fences/fence-set.ts";
import { floorM } from "../ground.ts";
import { type Place, ROUNDING_CM } from "./frame.ts";
import { type FrameReporter, setExtreme } from "./frame-reporter.ts";
import type { Movement } from "./movement.ts";
import type { Step } from "./step.ts";

/** Altitude, the floor and fences. */
export class PlaceCheck {
  /** Above the ground. */
  lowestTakeOffCm = 0;
  /** By id, a sphere (centre and radius) clear of every fence. A drone inside it needs no fence query. */
  readonly #clearBalls = new Float32Array(MAX_DRONES * 4);
  readonly #reporter: FrameReporter;
  readonly #movement: Movement;
  #limits: Limits;
  #fences: FenceSet;

  constructor(limits: Limits, reporter: FrameReporter, movement: Movement) {
    this.#reporter = reporter;
    this.#movement = movement;
    this.#limits = limits;
    this.#fences = new FenceSet(limits.fences);
  }

  get floorM(): number {
    return floorM(this.#limits, this.lowestTakeOffCm);
  }

  setLimits(limits: Limits): void {
    this.#limits = limits;
    this.#fences = new FenceSet(limits.fences);
    this.#clearBalls.fill(0);
  }

  /** If the drone flew the step, its way is swept for fences too. */
  check(step: Step, isFlown: boolean): void {
    const { id, timeS } = step;
    const { altitude } = this.#reporter.extremes;
    const { maxAltitudeM } = this.#limits;
    const upM = step.z / 100;
    if (upM > altitude.value) setExtreme(altitude, upM, timeS, id);
    if (step.z > maxAltitudeM * 100 + ROUNDING_CM / 2)
      this.#reporter.drone("altitude", id, timeS, upM, maxAltitudeM, step);
    const movement = this.#movement;
    const heightCm = movement.heightsCm[id];
    const isLow = heightCm + movement.aircraft.heightErrorsCm[id] < this.floorM * 100 - ROUNDING_CM / 2;
    if (isLow && !movement.isGrounded(id)) this.#reporter.drone("floor", id, timeS, heightCm / 100, this.floorM, step);
    const isOverUnknown = movement.ground.terrain?.knows(step.x, step.y) === false;
    if (isOverUnknown && !movement.isGrounded(id)) this.#reporter.sink.unchecked("beyondTerrain", id, timeS, timeS);
    if (!this.#fences.isEmpty) this.#checkFences(step, isFlown);
  }

  /** Whether a drone that is somewhere within `uncertaintyCm` of a place may be too high, or on the wrong side of a fence. */
  isNearBoundary({ x, y, z }: Place, uncertaintyCm: number): boolean {
    return Math.min(this.#limits.maxAltitudeM * 100 - z, this.#fences.clearanceCm(x, y, z)) < uncertaintyCm;
  }

  #checkFences(step: Step, isFlown: boolean): void {
    const { id, x, y, z, northCm, eastCm, upCm } = step;
    const balls = this.#clearBalls;
    const sweptCm = isFlown ? step.lengthCm : 0;
    const strayCm = Math.sqrt((x - balls[id * 4]) ** 2 + (y - balls[id * 4 + 1]) ** 2 + (z - balls[id * 4 + 2]) ** 2);
    if (strayCm + sweptCm < balls[id * 4 + 3]) return;
    const clearanceCm = this.#fences.clearanceCm(x, y, z);
    balls[id * 4] = x;
    balls[id * 4 + 1] = y;
    balls[id * 4 + 2] = z;
    balls[id * 4 + 3] = clearanceCm;
    if (clearanceCm >= sweptCm) return;
    const whole = isFlown ? 1 : 0;
    const breach = this.#fences.sweep(x - northCm * whole, y - eastCm * whole, z - upCm * whole, x, y, z);
    if (!breach || breach.depthCm <= ROUNDING_CM / 2) return;
    const back = (1 - breach.fraction) * whole;
    const atCm = { x: x - northCm * back, y: y - eastCm * back, z: z - upCm * back };
    const fence = this.#fences.list[breach.fence];
    this.#reporter.drone("fence", id, step.timeS - step.spanS * back, breach.depthCm / 100, 0, atCm, fence);
  }
}
