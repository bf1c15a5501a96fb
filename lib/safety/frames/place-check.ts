import { MAX_DRONES } from "../../columns/columns.ts";
import { FenceSet } from "../fences/fence-set.ts";
import type { Limits } from "../limits.ts";
import { ROUNDING_CM } from "./frame.ts";
import type { Step } from "./step.ts";
import { setExtreme, type Tally } from "./tally.ts";

/** Altitude and fences. */
export class PlaceCheck {
  /** By id, a ball that is clear of every fence: its middle and radius. A drone that stays in it is not asked about. */
  readonly #clearBalls = new Float32Array(MAX_DRONES * 4);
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

  /** If the drone flew the step, its way is swept for fences too. */
  check(step: Step, isFlown: boolean): void {
    const { altitude } = this.#tally.extremes;
    const upM = step.z / 100;
    if (upM > altitude.value) setExtreme(altitude, upM, step.timeS, step.id);
    if (step.z > this.#highestCm + ROUNDING_CM / 2) this.#tally.drone("altitude", step.id, step.timeS, upM, step);
    if (!this.#fences.isEmpty) this.#checkFences(step, isFlown);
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
    this.#tally.drone("fence", id, step.timeS - step.spanS * back, breach.depthCm / 100, atCm);
  }
}
