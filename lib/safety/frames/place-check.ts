import { MAX_DRONES } from "../../columns/columns.ts";
import { FenceSet } from "../fences/fence-set.ts";
import type { Limits } from "../limits.ts";
import { ROUNDING_CM } from "./frame.ts";
import { setExtreme, type Tally } from "./tally.ts";

const NO_STEP = new Float64Array(3);

/** Altitude and fences. */
export class PlaceCheck {
  /** By id, a ball that is clear of every fence: its middle and radius. A drone that stays in it is not asked about. */
  readonly #clearBalls = new Float32Array(MAX_DRONES * 4);
  readonly #atCm = new Float64Array(3);
  readonly #tally: Tally;
  #fences: FenceSet;
  #highestCm: number;

  constructor(limits: Limits, tally: Tally) {
    this.#tally = tally;
    this.#fences = new FenceSet(limits.fences);
    this.#highestCm = limits.maxAltitudeM * 100;
  }

  setLimits(limits: Limits): void {
    this.#fences = new FenceSet(limits.fences);
    this.#highestCm = limits.maxAltitudeM * 100;
    this.#clearBalls.fill(0);
  }

  /** `positionsCm` is by id. If the drone flew here, the step that brought it is swept for fences too. */
  check(id: number, timeS: number, positionsCm: Float64Array, stepCm: Float64Array | undefined, stepS = 0): void {
    const at = this.#atCm;
    for (let axis = 0; axis < 3; axis++) at[axis] = positionsCm[id * 3 + axis];
    const { altitude } = this.#tally.extremes;
    if (at[2] / 100 > altitude.value) setExtreme(altitude, at[2] / 100, timeS, id);
    if (at[2] > this.#highestCm + ROUNDING_CM / 2) this.#tally.drone("altitude", id, timeS, at[2] / 100, at);
    if (!this.#fences.isEmpty) this.#checkFences(id, timeS, stepCm ?? NO_STEP, stepS);
  }

  #checkFences(id: number, timeS: number, step: Float64Array, stepS: number): void {
    const at = this.#atCm;
    const balls = this.#clearBalls;
    const x = at[0];
    const y = at[1];
    const z = at[2];
    const stepLengthCm = Math.sqrt(step[0] ** 2 + step[1] ** 2 + step[2] ** 2);
    const strayCm = Math.sqrt((x - balls[id * 4]) ** 2 + (y - balls[id * 4 + 1]) ** 2 + (z - balls[id * 4 + 2]) ** 2);
    if (strayCm + stepLengthCm < balls[id * 4 + 3]) return;
    const clearanceCm = this.#fences.clearanceCm(x, y, z);
    balls.set(at, id * 4);
    balls[id * 4 + 3] = clearanceCm;
    if (clearanceCm >= stepLengthCm) return;
    const breach = this.#fences.sweep(x - step[0], y - step[1], z - step[2], x, y, z);
    if (!breach || breach.depthCm <= ROUNDING_CM / 2) return;
    const back = 1 - breach.fraction;
    for (let axis = 0; axis < 3; axis++) at[axis] -= step[axis] * back;
    this.#tally.drone("fence", id, timeS - stepS * back, breach.depthCm / 100, at);
  }
}
