import { CURVES } from "#contract/limits/show-limits.ts";
import type { SectionPack } from "./section-pack.ts";

/** The slope of a key that has none of its own. */
const AUTO = Number.NaN;

/** Builds a pack. Keys must be added by section, then by curve index, then by time. */
export class PackBuilder {
  readonly #keyStarts: number[] = [];
  #sections = 0;
  #keys = 0;
  #timesS = new Float64Array(16);
  #values = new Float64Array(16);
  #interpolations = new Uint8Array(16);
  #slopes: Float64Array | undefined;
  #hasSlopes = false;

  get keyCount(): number {
    return this.#keys;
  }

  /** Returns the new section's index. */
  beginSection(): number {
    return this.#sections++;
  }

  addKey(curve: number, timeS: number, value: number, interpolation = 0, inSlope = AUTO, outSlope = AUTO): void {
    const slot = (this.#sections - 1) * CURVES.length + curve;
    if (slot < this.#keyStarts.length - 1 || slot < 0) throw new RangeError("a key was added out of order");
    this.#startCurvesUpTo(slot);
    if (this.#keys === this.#timesS.length) this.#grow();
    const key = this.#keys++;
    this.#timesS[key] = timeS;
    this.#values[key] = value;
    this.#interpolations[key] = interpolation;
    if (Number.isNaN(inSlope) && Number.isNaN(outSlope)) return;
    this.#hasSlopes = true;
    this.#slopes ??= new Float64Array(this.#timesS.length * 2).fill(AUTO);
    this.#slopes[key * 2] = inSlope;
    this.#slopes[key * 2 + 1] = outSlope;
  }

  copyKey(curve: number, { timesS, values, interpolations, slopes }: SectionPack, key: number): void {
    const inSlope = slopes.length > 0 ? slopes[key * 2] : AUTO;
    const outSlope = slopes.length > 0 ? slopes[key * 2 + 1] : AUTO;
    this.addKey(curve, timesS[key], values[key], interpolations[key], inSlope, outSlope);
  }

  build(): SectionPack {
    this.#startCurvesUpTo(this.#sections * CURVES.length);
    return {
      keyStarts: Uint32Array.from(this.#keyStarts),
      timesS: this.#timesS.slice(0, this.#keys),
      values: this.#values.slice(0, this.#keys),
      interpolations: this.#interpolations.slice(0, this.#keys),
      slopes: this.#slopes?.slice(0, this.#hasSlopes ? this.#keys * 2 : 0) ?? new Float64Array(),
    };
  }

  /** Starts a new pack, reusing the buffers. */
  reset(): void {
    this.#slopes?.fill(AUTO, 0, this.#keys * 2);
    this.#keyStarts.length = this.#sections = this.#keys = 0;
    this.#hasSlopes = false;
  }

  #startCurvesUpTo(slot: number): void {
    while (this.#keyStarts.length <= slot) this.#keyStarts.push(this.#keys);
  }

  #grow(): void {
    const length = this.#keys * 2;
    this.#timesS = filled(new Float64Array(length), this.#timesS);
    this.#values = filled(new Float64Array(length), this.#values);
    this.#interpolations = filled(new Uint8Array(length), this.#interpolations);
    if (this.#slopes) this.#slopes = filled(new Float64Array(length * 2).fill(AUTO), this.#slopes);
  }
}

function filled<Column extends Float64Array | Uint8Array>(larger: Column, from: ArrayLike<number>): Column {
  larger.set(from);
  return larger;
}
