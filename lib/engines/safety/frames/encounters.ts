import type { Limits } from "#contract/limits/safety-limits.ts";
import { MAX_DRONES } from "#core/drones/columns.ts";
import { leastGapCm } from "../ground.ts";
import { type ClosePair, ClosePairs } from "./close-pairs.ts";
import { ROUNDING_CM } from "./frame.ts";
import { LEG_WIDTH, type LegGrid } from "./leg-grid.ts";
import { setExtreme, type Tally } from "./tally.ts";

/** However doubtful the times, a pair that is inside the limit by this share of it is a violation. */
const MOST_EXCUSED = 0.2;

export const Moving = { not: 0, vertically: 1, sideways: 2 } as const;

/** What is known of a drone on one leg, besides its way. */
export class LegTraits {
  moving: number = Moving.not;
  /** It is near the ground while it is within `nearCm` of `groundCm`. Neither matters if it moves sideways. */
  groundCm = 0;
  nearCm = 0;
  /** How far ahead or behind its sample times may have put it: enough to excuse a violation, and to cast doubt. */
  jitterCm = 0;
  slipCm = 0;
  /** How far from its leg it may have been in any direction, between samples that are far apart. */
  leewayCm = 0;
}

const [MOVING, GROUND, NEAR, JITTER, SLIP, LEEWAY, WIDTH] = [0, 1, 2, 3, 4, 5, 6];

/** Measures pairs of legs, and judges them by the distance limit and the ground rule. Time runs from -1 to 1 over a leg. */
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
  readonly #tally: Tally;
  readonly #rhythms: Float64Array;
  #limitM = 0;
  #fromS = 0;
  #toS = 0;

  /** `rhythms` is by id. Two drones with the same one are in step, so their times cast no doubt on their gap. */
  constructor(tally: Tally, rhythms: Float64Array) {
    this.#tally = tally;
    this.#rhythms = rhythms;
  }

  begin(limits: Limits, fromS: number, toS: number): void {
    this.#limitM = limits.minDistanceM;
    this.limitCm = limits.minDistanceM * 100;
    this.leastGapCm = leastGapCm(limits);
    this.#fromS = fromS;
    this.#toS = toS;
  }

  describe(id: number, { moving, groundCm, nearCm, jitterCm, slipCm, leewayCm }: LegTraits): void {
    const traits = this.#traits;
    const at = id * WIDTH;
    traits[at + MOVING] = moving;
    traits[at + GROUND] = groundCm;
    traits[at + NEAR] = nearCm;
    traits[at + JITTER] = Math.min(jitterCm, this.limitCm * MOST_EXCUSED);
    traits[at + SLIP] = slipCm;
    traits[at + LEEWAY] = leewayCm;
  }

  movingOf(id: number): number {
    return this.#traits[id * WIDTH + MOVING];
  }

  /** Its search was given up. */
  leaveOut(id: number): void {
    this.#tally.sink.unchecked("tooDense", id, this.#fromS, this.#toS);
  }

  report(): void {
    this.close.report(this.#tally, this.#limitM);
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
    const { distance } = this.#tally.extremes;
    if (distanceCm < this.closestCm) {
      this.closestCm = distanceCm;
      if (distanceCm / 100 < distance.value)
        setExtreme(distance, distanceCm / 100, timeS, Math.min(id, otherId), Math.max(id, otherId));
    }

    const traits = this.#traits;
    const leewayCm = traits[id * WIDTH + LEEWAY] + traits[otherId * WIDTH + LEEWAY];
    let [slipCm, mostCm] = [0, distanceCm];
    for (let side = 0; side < 2 && this.#rhythms[id] !== this.#rhythms[otherId]; side++) {
      // A wrong time moves a drone along its way, so a gap across it is hardly in doubt.
      const along = side === 0 ? this.#shareAlong(a, i, when) : this.#shareAlong(b, j, when);
      const at = (side === 0 ? id : otherId) * WIDTH;
      const jitterCm = traits[at + JITTER];
      // Samples are only ever late, and what both are late by merely shifts their meeting.
      slipCm = Math.max(slipCm, traits[at + SLIP] * along);
      mostCm = Math.max(mostCm, Math.sqrt(distanceCm ** 2 + 2 * along * distanceCm * jitterCm + jitterCm ** 2));
    }
    if (distanceCm - leewayCm - slipCm + ROUNDING_CM >= this.limitCm) return;
    if (mostCm + leewayCm + ROUNDING_CM >= this.limitCm) {
      this.#tally.sink.unchecked("distanceUncertain", id, this.#fromS, this.#toS);
      this.#tally.sink.unchecked("distanceUncertain", otherId, this.#fromS, this.#toS);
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

  /** How much of the gap lies along a leg's way, from 0 to 1. */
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
