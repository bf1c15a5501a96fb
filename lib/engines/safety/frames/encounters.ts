import type { Limits } from "#contract/limits/safety-limits.ts";
import { MAX_DRONES } from "#core/drones/columns.ts";
import { leastGapCm } from "../ground.ts";
import { type ClosePair, ClosePairs } from "./close-pairs.ts";
import { ROUNDING_CM } from "./frame.ts";
import { type FrameReporter, setExtreme } from "./frame-reporter.ts";
import { LEG_WIDTH, type LegGrid } from "./leg-grid.ts";

/** However uncertain the sample times, a pair that is inside the limit by this share of it is a violation. */
const MOST_TOLERATED_SHARE = 0.2;

export const Moving = { not: 0, vertically: 1, sideways: 2 } as const;

/** A drone's state on one leg, besides its displacement. */
export class LegTraits {
  moving: number = Moving.not;
  /** It is near the ground while it is within `nearCm` of `groundCm`. Neither matters if it moves sideways. */
  groundCm = 0;
  nearCm = 0;
  /** Along-track errors from its sample times: the first excuses a violation, the second makes a pair uncertain. */
  jitterCm = 0;
  slipCm = 0;
  /** The position uncertainty in any direction, between samples that are far apart. */
  uncertaintyCm = 0;
}

const [MOVING, GROUND, NEAR, JITTER, SLIP, UNCERTAINTY, WIDTH] = [0, 1, 2, 3, 4, 5, 6];

/** The narrow phase: judges pairs of legs by the distance limit and the ground rule. Time runs from -1 to 1 over a leg. */
export class Encounters {
  readonly close = new ClosePairs();
  /** Of the pairs that are not exempt. */
  closestCm = 0;
  limitCm = 0;
  leastGapCm = 0;
  readonly #traits = new Float32Array(MAX_DRONES * WIDTH);
  readonly #pair: ClosePair = { id: 0, otherId: 0, timeS: 0, distanceM: 0, x: 0, y: 0, z: 0 };
  /** From the first drone to the second at the middle of the legs, and its change to their end. */
  readonly #gap = new Float64Array(6);
  /** For each of the two, from when to when it is near the ground. */
  readonly #low = new Float64Array(4);
  readonly #reporter: FrameReporter;
  readonly #syncKeys: Float64Array;
  #limitM = 0;
  #fromS = 0;
  #toS = 0;

  /** `syncKeys` is by id. Drones with equal keys share their timing error, so it does not affect their distance. */
  constructor(reporter: FrameReporter, syncKeys: Float64Array) {
    this.#reporter = reporter;
    this.#syncKeys = syncKeys;
  }

  begin(limits: Limits, fromS: number, toS: number): void {
    this.#limitM = limits.minDistanceM;
    this.limitCm = limits.minDistanceM * 100;
    this.leastGapCm = leastGapCm(limits);
    this.#fromS = fromS;
    this.#toS = toS;
  }

  describe(id: number, { moving, groundCm, nearCm, jitterCm, slipCm, uncertaintyCm }: LegTraits): void {
    const traits = this.#traits;
    const at = id * WIDTH;
    traits[at + MOVING] = moving;
    traits[at + GROUND] = groundCm;
    traits[at + NEAR] = nearCm;
    traits[at + JITTER] = Math.min(jitterCm, this.limitCm * MOST_TOLERATED_SHARE);
    traits[at + SLIP] = slipCm;
    traits[at + UNCERTAINTY] = uncertaintyCm;
  }

  movingOf(id: number): number {
    return this.#traits[id * WIDTH + MOVING];
  }

  /** Its search was given up. */
  leaveOut(id: number): void {
    this.#reporter.sink.unchecked("tooDense", id, this.#fromS, this.#toS);
  }

  report(): void {
    this.close.report(this.#reporter, this.#limitM);
  }

  measure(one: LegGrid, row: number, two: LegGrid, other: number): void {
    const [a, b, gap] = [one.legs, two.legs, this.#gap];
    const [i, j, id, otherId] = [row * LEG_WIDTH, other * LEG_WIDTH, one.ids[row], two.ids[other]];
    for (let part = 0; part < 6; part++) gap[part] = b[j + part] - a[i + part];
    const closing = gap[3] * gap[3] + gap[4] * gap[4] + gap[5] * gap[5];
    const nearest = -(gap[0] * gap[3] + gap[1] * gap[4] + gap[2] * gap[5]) / closing;
    let when = closing > 1e-9 ? Math.max(-1, Math.min(1, nearest)) : 1;
    const moving = Math.max(this.movingOf(id), this.movingOf(otherId));
    const isTouching = moving !== Moving.not && this.#distanceCm(when) + ROUNDING_CM < this.leastGapCm;
    if (moving !== Moving.sideways && !isTouching) {
      this.#findLow(0, id, a, i);
      this.#findLow(2, otherId, b, j);
      when = this.#nearestUnexempt(when);
      if (Number.isNaN(when)) return;
    }

    const distanceCm = this.#distanceCm(when);
    const timeS = this.#fromS + ((when + 1) / 2) * (this.#toS - this.#fromS);
    const { distance } = this.#reporter.extremes;
    if (distanceCm < this.closestCm) {
      this.closestCm = distanceCm;
      if (distanceCm / 100 < distance.value)
        setExtreme(distance, distanceCm / 100, timeS, Math.min(id, otherId), Math.max(id, otherId));
    }

    const traits = this.#traits;
    const uncertaintyCm = traits[id * WIDTH + UNCERTAINTY] + traits[otherId * WIDTH + UNCERTAINTY];
    let [slipCm, mostCm] = [0, distanceCm];
    for (let side = 0; side < 2 && this.#syncKeys[id] !== this.#syncKeys[otherId]; side++) {
      // A timing error is along-track, so it hardly affects a cross-track distance.
      const along = side === 0 ? this.#shareAlong(a, i, when) : this.#shareAlong(b, j, when);
      const at = (side === 0 ? id : otherId) * WIDTH;
      const jitterCm = traits[at + JITTER];
      // Samples are only ever late, and a delay common to both only shifts the time of their closest approach.
      slipCm = Math.max(slipCm, traits[at + SLIP] * along);
      mostCm = Math.max(mostCm, Math.sqrt(distanceCm ** 2 + 2 * along * distanceCm * jitterCm + jitterCm ** 2));
    }
    if (distanceCm - uncertaintyCm - slipCm + ROUNDING_CM >= this.limitCm) return;
    if (mostCm + uncertaintyCm + ROUNDING_CM >= this.limitCm) {
      this.#reporter.sink.unchecked("distanceUncertain", id, this.#fromS, this.#toS);
      this.#reporter.sink.unchecked("distanceUncertain", otherId, this.#fromS, this.#toS);
      return;
    }
    const pair = this.#pair;
    pair.id = id;
    pair.otherId = otherId;
    pair.timeS = timeS;
    pair.distanceM = distanceCm / 100;
    pair.x = a[i] + a[i + 3] * when + (gap[0] + gap[3] * when) / 2;
    pair.y = a[i + 1] + a[i + 4] * when + (gap[1] + gap[4] * when) / 2;
    pair.z = a[i + 2] + a[i + 5] * when + (gap[2] + gap[5] * when) / 2;
    this.close.add(pair);
  }

  #distanceCm(when: number): number {
    const gap = this.#gap;
    return Math.sqrt((gap[0] + gap[3] * when) ** 2 + (gap[1] + gap[4] * when) ** 2 + (gap[2] + gap[5] * when) ** 2);
  }

  /** The along-track share of the separation, from 0 to 1. */
  #shareAlong(legs: Float64Array, at: number, when: number): number {
    const gap = this.#gap;
    const lengthCm = Math.sqrt(legs[at + 3] ** 2 + legs[at + 4] ** 2 + legs[at + 5] ** 2);
    let product = 0;
    for (let axis = 0; axis < 3; axis++) product += (gap[axis] + gap[axis + 3] * when) * legs[at + 3 + axis];
    return lengthCm < ROUNDING_CM ? 1 : Math.abs(product) / lengthCm / this.#distanceCm(when) || 0;
  }

  #findLow(to: number, id: number, legs: Float64Array, at: number): void {
    const nearCm = this.#traits[id * WIDTH + NEAR];
    const heightCm = legs[at + 2] - this.#traits[id * WIDTH + GROUND];
    const riseCm = legs[at + 5];
    const middle = riseCm === 0 ? 0 : -heightCm / riseCm;
    const reach = riseCm === 0 ? (Math.abs(heightCm) < nearCm ? 2 : 0) : nearCm / Math.abs(riseCm);
    this.#low[to] = middle - reach;
    this.#low[to + 1] = middle + reach;
  }

  #isExempt(when: number): boolean {
    const low = this.#low;
    return (when > low[0] && when < low[1]) || (when > low[2] && when < low[3]);
  }

  /** The closest moment at which neither is near the ground; NaN if there is none. */
  #nearestUnexempt(closest: number): number {
    if (!this.#isExempt(closest)) return closest;
    let best = Number.NaN;
    for (const edge of this.#low) {
      if (Math.abs(edge) > 1 || this.#isExempt(edge)) continue;
      if (!(this.#distanceCm(best) <= this.#distanceCm(edge))) best = edge;
    }
    return best;
  }
}
