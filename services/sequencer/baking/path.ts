import { keyAfter } from "#model/curves/segment.ts";

/** Gathers a path from samples as they come. */
export class PathBuilder {
  #timesS = new Float64Array(64);
  #positionsCm = new Float32Array(64 * 3);
  #count = 0;

  /** A sample that is no later than the last is left out. */
  add(timeS: number, north: number, east: number, up: number): void {
    const at = this.#count;
    if (at > 0 && !(timeS > this.#timesS[at - 1] + 1e-6)) return;
    if (at === this.#timesS.length) {
      const [timesS, positionsCm] = [new Float64Array(at * 2), new Float32Array(at * 6)];
      timesS.set(this.#timesS);
      positionsCm.set(this.#positionsCm);
      [this.#timesS, this.#positionsCm] = [timesS, positionsCm];
    }
    this.#timesS[at] = timeS;
    this.#positionsCm[at * 3] = north;
    this.#positionsCm[at * 3 + 1] = east;
    this.#positionsCm[at * 3 + 2] = up;
    this.#count++;
  }

  addIfMoved(timeS: number, ...placeCm: [north: number, east: number, up: number]): void {
    if (placeCm.some((cm, axis) => cm !== this.#positionsCm[(this.#count - 1) * 3 + axis])) this.add(timeS, ...placeCm);
  }

  build(): Path {
    const count = this.#count;
    return {
      timesS: this.#timesS.slice(0, count),
      positionsCm: new Float64Array(this.#positionsCm.subarray(0, count * 3)),
    };
  }
}

/** Interpolates a path at ascending times, clamped at both ends. */
export class PathReader {
  readonly atCm = new Float64Array(3);
  readonly #path: Path;
  #next = 0;

  constructor(path: Path) {
    this.#path = path;
  }

  /** The returned array is reused by the next call. */
  read(timeS: number): Float64Array {
    const { timesS, positionsCm } = this.#path;
    while (this.#next < timesS.length && timesS[this.#next] <= timeS) this.#next++;
    const [from, to] = [Math.max(this.#next - 1, 0), Math.min(this.#next, timesS.length - 1)];
    const share = from === to ? 0 : (timeS - timesS[from]) / (timesS[to] - timesS[from]);
    for (let axis = 0; axis < 3; axis++) {
      const fromCm = positionsCm[from * 3 + axis];
      this.atCm[axis] = fromCm + (positionsCm[to * 3 + axis] - fromCm) * share;
    }
    return this.atCm;
  }
}

/** The path cropped or padded to exactly 0 to `durationS`. */
export function spanning(path: Path, durationS: number): Path {
  const { timesS, positionsCm } = path;
  const [first, end] = [0, durationS - 1e-6].map((timeS) => keyAfter(timesS, 0, timesS.length, timeS));
  const reader = new PathReader(path);
  if (durationS <= 1e-6) return { timesS: Float64Array.of(0), positionsCm: reader.read(0) };
  const count = end - first + 2;
  const whole = { timesS: new Float64Array(count), positionsCm: new Float64Array(count * 3) };
  whole.timesS.set(timesS.subarray(first, end), 1);
  whole.timesS[count - 1] = durationS;
  whole.positionsCm.set(reader.read(0));
  whole.positionsCm.set(positionsCm.subarray(first * 3, end * 3), 3);
  whole.positionsCm.set(reader.read(durationS), (count - 1) * 3);
  return whole;
}

export function cmApart(aCm: Float64Array, a: number, bCm: Float64Array, b: number): number {
  const north = aCm[a * 3] - bCm[b * 3];
  const east = aCm[a * 3 + 1] - bCm[b * 3 + 1];
  const up = aCm[a * 3 + 2] - bCm[b * 3 + 2];
  return Math.sqrt(north * north + east * east + up * up);
}

/** One drone's flight as straight lines between points, whose times strictly ascend. */
export interface Path {
  timesS: Float64Array;
  /** North, east and up for each. */
  positionsCm: Float64Array;
}
