import { CURVES } from "#contract/limits/show-limits.ts";
import type { Section, SectionPack } from "./section-pack.ts";
import {
  FIRST_ANGLE,
  inRange,
  isAngle,
  keyAfter,
  restingValue,
  SEGMENT_SIZE,
  segmentValue,
  writeSegment,
} from "./segment.ts";

// Offsets in a curve's cursor. The fields are interleaved, so that entering a segment costs one cache miss.
const PACK = 0;
const CURVE = 1;
const FIRST_KEY = 2;
const END_KEY = 3;
/** The key at which its segment ends. */
const NEXT_KEY = 4;
const CURSOR_SIZE = 5;

const fetched = new Float64Array(1);

/**
 * Evaluates the non-constant curves of one pose column. Their current segments are cached in one flat array, so a frame
 * reads memory sequentially, and reads keys only for curves that left their segment.
 */
export class MovingCurves {
  readonly #column: Float32Array;
  readonly #holdsAngles: boolean;
  /** Each curve's place in the column. */
  readonly #places: Uint32Array;
  readonly #packs: SectionPack[] = [];
  readonly #cursors: Uint32Array;
  /** Initially zero: an empty segment, which forces a lookup. */
  readonly #segments: Float64Array;
  readonly #leaving: Uint32Array;

  /** The column has `width` curves for each section. Those that do not move are written into it now. */
  constructor(sections: readonly Section[], firstCurve: number, width: number, column: Float32Array) {
    const places = new Uint32Array(sections.length * width);
    const cursors = new Uint32Array(places.length * CURSOR_SIZE);
    const packs = this.#packs;
    let count = 0;
    for (let row = 0; row < sections.length; row++) {
      const { pack, index } = sections[row];
      if (pack !== packs.at(-1)) packs.push(pack);
      for (let part = 0; part < width; part++) {
        const curve = firstCurve + part;
        const first = pack.keyStarts[index * CURVES.length + curve];
        const end = pack.keyStarts[index * CURVES.length + curve + 1];
        if (end - first < 2) {
          column[row * width + part] = inRange(curve, end > first ? pack.values[first] : restingValue(curve));
          continue;
        }
        const at = count * CURSOR_SIZE;
        cursors[at + PACK] = packs.length - 1;
        cursors[at + CURVE] = curve;
        cursors[at + FIRST_KEY] = first;
        cursors[at + END_KEY] = end;
        places[count++] = row * width + part;
      }
    }
    this.#column = column;
    this.#holdsAngles = isAngle(firstCurve);
    this.#places = places.subarray(0, count);
    this.#cursors = cursors;
    this.#leaving = new Uint32Array(count);
    this.#segments = new Float64Array(count * SEGMENT_SIZE);
  }

  write(timeS: number): void {
    const leaving = this.#leaving;
    const count = this.#writeStaying(timeS);
    this.#fetchKeys(count);
    for (let row = 0; row < count; row++) {
      const i = leaving[row];
      this.#enterSegment(i, timeS);
      const value = segmentValue(this.#segments, i * SEGMENT_SIZE, timeS);
      this.#column[this.#places[i]] = inRange(this.#cursors[i * CURSOR_SIZE + CURVE], value);
    }
  }

  /** Writes the curves that are still in their segments. Lists the others in `#leaving`, and returns their number. */
  #writeStaying(timeS: number): number {
    const column = this.#column;
    const holdsAngles = this.#holdsAngles;
    const places = this.#places;
    const segments = this.#segments;
    const leaving = this.#leaving;
    const size = SEGMENT_SIZE;
    let count = 0;
    for (let i = 0, at = 0; i < places.length; i++, at += size) {
      if (timeS >= segments[at + 1] || timeS < segments[at]) {
        leaving[count++] = i;
        continue;
      }
      const value = segmentValue(segments, at, timeS);
      const needsWrapping = holdsAngles && !(value >= 0 && value <= 180);
      column[places[i]] = needsWrapping ? inRange(FIRST_ANGLE + (places[i] % 3), value) : value;
    }
    return count;
  }

  /**
   * Prefetches the keys that the leaving curves need. In a loop this short the CPU overlaps the cache misses, which
   * `#enterSegment` would take one by one.
   */
  #fetchKeys(count: number): void {
    const cursors = this.#cursors;
    const leaving = this.#leaving;
    let sum = 0;
    for (let row = 0; row < count; row++) {
      const at = leaving[row] * CURSOR_SIZE;
      const { timesS, values, interpolations } = this.#packs[cursors[at + PACK]];
      const key = Math.min(cursors[at + NEXT_KEY] + 1, cursors[at + END_KEY] - 1);
      sum += timesS[key] + values[key] + interpolations[key];
    }
    // Stored so that the compiler does not eliminate the reads.
    fetched[0] = sum;
  }

  #enterSegment(i: number, timeS: number): void {
    const cursors = this.#cursors;
    const at = i * CURSOR_SIZE;
    const pack = this.#packs[cursors[at + PACK]];
    const { timesS } = pack;
    const first = cursors[at + FIRST_KEY];
    const end = cursors[at + END_KEY];
    // In play it is nearly always the following segment.
    let next = cursors[at + NEXT_KEY] + 1;
    if (!(next > first && next < end && timesS[next - 1] <= timeS && timeS < timesS[next])) {
      next = keyAfter(timesS, first, end, timeS);
    }
    cursors[at + NEXT_KEY] = next;
    writeSegment(pack, cursors[at + CURVE], first, end, next, this.#segments, i * SEGMENT_SIZE);
  }
}
