import { LINEAR, STEP } from "#model/curves/segment.ts";

/** Far below what can be seen of a colour or an angle, and above a double's rounding. */
const NEGLIGIBLE = 1e-6;

/** Turns one value's jumps and linear ramps, given in time order, into the fewest keys. It is reused for each drone. */
export class Ramps {
  count = 0;
  readonly timesS: number[] = [];
  readonly values: number[] = [];
  readonly interpolations: number[] = [];

  restart(value: number): void {
    this.count = 0;
    this.#push(0, value);
  }

  jump(timeS: number, value: number): void {
    const last = this.count - 1;
    if (value === this.values[last]) return;
    // The end of a ramp stays: with the new key at the same time, it makes the jump.
    if (this.timesS[last] === timeS && !this.#endsRamp(last)) this.count--;
    if (this.count === 0 || value !== this.values[this.count - 1]) this.#push(timeS, value);
  }

  /** From the present value. What would come after `cutS` is left out. */
  ramp(startS: number, endS: number, target: number, cutS: number): void {
    const last = this.count - 1;
    const from = this.values[last];
    if (target === from || startS >= cutS) return;
    const timeS = Math.min(endS, cutS);
    const value = timeS === endS ? target : from + ((target - from) * (timeS - startS)) / (endS - startS);
    // The first key holds before its time, so it can itself be where the first ramp starts.
    if (last === 0) this.timesS[0] = startS;
    else if (this.timesS[last] < startS) this.#push(startS, from);
    else if (this.#endsRamp(last) && this.#isCollinear(last, timeS, value)) this.count--;
    this.interpolations[this.count - 1] = LINEAR;
    this.#push(timeS, value);
  }

  #endsRamp(key: number): boolean {
    return key > 0 && this.interpolations[key - 1] === LINEAR;
  }

  #isCollinear(key: number, timeS: number, value: number): boolean {
    const { timesS, values } = this;
    const share = (timesS[key] - timesS[key - 1]) / (timeS - timesS[key - 1]);
    return Math.abs(values[key - 1] + share * (value - values[key - 1]) - values[key]) < NEGLIGIBLE;
  }

  #push(timeS: number, value: number): void {
    const key = this.count++;
    this.timesS[key] = timeS;
    this.values[key] = value;
    this.interpolations[key] = STEP;
  }
}
