import { CURVES } from "#contract/limits/show-limits.ts";
import type { SectionPack } from "./section-pack.ts";

const BLOCK_KEYS = 4096;
const KEY_SIZE = 3;
/** A key's curve slot and interpolation are packed into one number. */
const SHAPES = 4;

/** Collects keys of many curves in time order, and groups them into a pack. A slot is `section * 10 + curve`. */
export class KeyCollector {
  readonly #counts: Uint32Array;
  #blocks: Float64Array[] = [];
  #size = 0;

  constructor(sections: number) {
    this.#counts = new Uint32Array(sections * CURVES.length);
  }

  get size(): number {
    return this.#size;
  }

  has(slot: number): boolean {
    return this.#counts[slot] > 0;
  }

  /** Each slot's keys come in the order of their times. */
  add(slot: number, timeS: number, value: number, interpolation: number): void {
    const at = (this.#size++ % BLOCK_KEYS) * KEY_SIZE;
    if (at === 0) this.#blocks.push(new Float64Array(BLOCK_KEYS * KEY_SIZE));
    const block = this.#blocks[this.#blocks.length - 1];
    block[at] = slot * SHAPES + interpolation;
    block[at + 1] = timeS;
    block[at + 2] = value;
    this.#counts[slot]++;
  }

  /** Leaves the collector empty. */
  drain(): SectionPack {
    const keyStarts = new Uint32Array(this.#counts.length + 1);
    for (let slot = 0; slot < this.#counts.length; slot++) keyStarts[slot + 1] = keyStarts[slot] + this.#counts[slot];
    const timesS = new Float64Array(this.#size);
    const values = new Float64Array(this.#size);
    const interpolations = new Uint8Array(this.#size);
    const places = keyStarts.slice();
    for (let i = 0; i < this.#size; i++) {
      const block = this.#blocks[Math.floor(i / BLOCK_KEYS)];
      const at = (i % BLOCK_KEYS) * KEY_SIZE;
      const place = places[Math.floor(block[at] / SHAPES)]++;
      interpolations[place] = block[at] % SHAPES;
      timesS[place] = block[at + 1];
      values[place] = block[at + 2];
    }
    this.#counts.fill(0);
    this.#blocks = [];
    this.#size = 0;
    return { keyStarts, timesS, values, interpolations, slopes: new Float64Array() };
  }
}
