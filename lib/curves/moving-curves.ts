import { CURVES, type Section } from "./section-pack.ts";
import { keyAfter, restingValue, SEGMENT_SIZE, segmentValue, writeSegment } from "./segment.ts";

/**
 * The curves behind one column of the poses that have more than one key. The segment that each is in lies in one flat
 * array, so a frame reads memory in order, and goes back to the keys only for a curve that has left its segment.
 */
export class MovingCurves {
  /** Each curve's place in the column. */
  readonly places: Uint32Array;
  readonly #sections: readonly Section[];
  readonly #firstCurve: number;
  readonly #width: number;
  /** Zeros at first: a segment from 0 s to 0 s holds no time. */
  readonly #segments: Float64Array;
  /** The key at which each segment ends. */
  readonly #nextKeys: Uint32Array;

  /** The column has `width` curves for each section. `hold` is told the value of each one that does not move. */
  constructor(
    sections: readonly Section[],
    firstCurve: number,
    width: number,
    hold: (place: number, value: number) => void,
  ) {
    const places = new Uint32Array(sections.length * width);
    let count = 0;
    for (let row = 0; row < sections.length; row++) {
      const { pack, index } = sections[row];
      for (let part = 0; part < width; part++) {
        const slot = index * CURVES.length + firstCurve + part;
        const first = pack.keyStarts[slot];
        const keys = pack.keyStarts[slot + 1] - first;
        if (keys > 1) places[count++] = row * width + part;
        else hold(row * width + part, keys === 1 ? pack.values[first] : restingValue(firstCurve + part));
      }
    }
    this.places = places.subarray(0, count);
    this.#sections = sections;
    this.#firstCurve = firstCurve;
    this.#width = width;
    this.#segments = new Float64Array(count * SEGMENT_SIZE);
    this.#nextKeys = new Uint32Array(count);
  }

  /** Of the curve at `places[i]`, not yet `inRange`. */
  valueAt(i: number, timeS: number): number {
    const segments = this.#segments;
    const at = i * SEGMENT_SIZE;
    if (timeS >= segments[at + 1] || timeS < segments[at]) this.#enterSegment(i, timeS);
    return segmentValue(segments, at, timeS);
  }

  #enterSegment(i: number, timeS: number): void {
    const place = this.places[i];
    const row = (place / this.#width) | 0;
    const curve = this.#firstCurve + place - row * this.#width;
    const { pack, index } = this.#sections[row];
    const { keyStarts, timesS } = pack;
    const first = keyStarts[index * CURVES.length + curve];
    const end = keyStarts[index * CURVES.length + curve + 1];
    // In play it is nearly always the following segment.
    let next = this.#nextKeys[i] + 1;
    if (!(next > first && next < end && timesS[next - 1] <= timeS && timeS < timesS[next])) {
      next = keyAfter(timesS, first, end, timeS);
    }
    this.#nextKeys[i] = next;
    writeSegment(pack, curve, first, end, next, this.#segments, i * SEGMENT_SIZE);
  }
}
