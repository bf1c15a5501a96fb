import { CURVES } from "#contract/limits/show-limits.ts";
import { MAX_DRONES } from "#core/drones/columns.ts";
import type { Section } from "#model/curves/section-pack.ts";
import { keyAfter, LINEAR, SEGMENT_SIZE, writeSegment } from "#model/curves/segment.ts";
import type { Motion } from "#model/shows/placement.ts";

/** A piece's layout: start and end time, then x, y and z in centimetres, each a cubic over 0 to 1. */
export const PIECE_SIZE = 16;
export const X = 2;
export const Y = 6;
export const Z = 10;
/** Then comes the least time between the keys on either side, of any one axis. */
export const KEY_GAP = 14;
/** Last comes 1 if it is flown straight and at a steady speed, as between linear keys, and otherwise 0. */
export const IS_STRAIGHT = 15;

export interface PointCm {
  x: number;
  y: number;
  z: number;
}

export function cubicAt(cubics: Float64Array, at: number, share: number): number {
  return cubics[at] + share * (cubics[at + 1] + share * (cubics[at + 2] + share * cubics[at + 3]));
}

/** Adds `weight` times the part of a cubic that begins at share `from` and is `length` long, as a cubic of its own. */
export function addPart(
  cubics: Float64Array,
  at: number,
  from: number,
  length: number,
  weight: number,
  sums: Float64Array,
  to: number,
): void {
  const square = cubics[at + 2];
  const cube = cubics[at + 3];
  sums[to] += weight * cubicAt(cubics, at, from);
  sums[to + 1] += weight * length * (cubics[at + 1] + from * (2 * square + 3 * from * cube));
  sums[to + 2] += weight * length * length * (square + 3 * from * cube);
  sums[to + 3] += weight * length * length * length * cube;
}

/** An upper bound on the distance between an x, y, z triple of cubics and its chord, at equal parameters. */
export function chordDeviation(cubics: Float64Array, at: number): number {
  let early = 0;
  let late = 0;
  for (let axis = at; axis < at + 12; axis += 4) {
    const square = cubics[axis + 2];
    const cube = cubics[axis + 3];
    early += (square + cube) * (square + cube);
    late += (square + 2 * cube) * (square + 2 * cube);
  }
  return Math.sqrt(Math.max(early, late)) / 4;
}

/** A cubic stays within the hull of its Bézier points. This is their lowest, or with `sign` −1 their highest, negated. */
export function hullBottom(cubics: Float64Array, at: number, sign = 1): number {
  const start = cubics[at];
  const leaving = start + cubics[at + 1] / 3;
  const arriving = leaving + (cubics[at + 1] + cubics[at + 2]) / 3;
  return Math.min(sign * start, sign * leaving, sign * arriving, sign * cubicAt(cubics, at, 1));
}

export function hullTop(cubics: Float64Array, at: number): number {
  return -hullBottom(cubics, at, -1);
}

/** An upper bound on a cubic's distance from its start. */
export function travel(cubics: Float64Array, at: number): number {
  return Math.abs(cubics[at + 1]) + Math.abs(cubics[at + 2]) + Math.abs(cubics[at + 3]);
}

/** Flights in the stage frame as piecewise cubics, split at every key of x, y or z. A jump lies between two pieces. */
export class Pieces {
  values = new Float64Array(PIECE_SIZE * 64);
  /** Where the next piece goes. */
  end = 0;
  /** Until when the flight that was added last stays at its first point; its start if it moves. */
  stillUntilS = 0;
  readonly durationS: number;
  readonly motion: Motion | undefined;
  readonly #cos: number;
  readonly #sin: number;
  readonly #segments = new Float64Array(SEGMENT_SIZE * 3);
  /** The last key found, by drone and axis. Slices are consecutive, so this saves a binary search and its cache misses. */
  readonly #nextKeys = new Uint32Array(MAX_DRONES * 3);

  constructor(durationS: number, motion?: Motion) {
    const turnRad = ((motion?.turnDeg ?? 0) * Math.PI) / 180;
    this.durationS = durationS;
    this.motion = motion;
    this.#cos = Math.cos(turnRad);
    this.#sin = Math.sin(turnRad);
  }

  /** A key at the show's very end may be a step, so it gets a piece that takes no time. */
  add(section: Section, fromS: number, toS: number): void {
    const firstAt = this.end;
    const sampledToS = this.#addSamples(section, fromS, toS);
    const hasSamples = this.end > firstAt;
    if (!hasSamples || sampledToS < toS || toS >= this.durationS) this.#addCurves(section, sampledToS, toS);
    if (hasSamples) this.stillUntilS = this.isStill(firstAt) ? this.values[firstAt + 1] : fromS;
    if (this.motion) for (let at = firstAt; at < this.end; at += PIECE_SIZE) this.#place(at, this.motion);
  }

  /** The fast path, while all three axes have linear keys at the same times. Returns how far it got. */
  #addSamples({ droneId, pack, index }: Section, fromS: number, toS: number): number {
    const { keyStarts, timesS, interpolations, values: keysCm } = pack;
    const curve = index * CURVES.length;
    const first = keyStarts[curve];
    const count = keyStarts[curve + 1] - first;
    if (count < 2 || keyStarts[curve + 2] !== first + 2 * count || keyStarts[curve + 3] !== first + 3 * count)
      return fromS;
    let next = this.#nextKeys[droneId * 3];
    if (next <= first || timesS[next - 1] !== fromS) next = keyAfter(timesS, first, first + count, fromS);
    let x = next - 1;
    if (x < first || timesS[x] !== fromS || timesS[x + count] !== fromS || timesS[x + 2 * count] !== fromS)
      return fromS;
    for (; x + 1 < first + count; x++) {
      const y = x + count;
      const z = y + count;
      const startS = timesS[x];
      const endS = timesS[x + 1];
      if (endS > toS || endS <= startS || timesS[y + 1] !== endS || timesS[z + 1] !== endS) break;
      if (interpolations[x] !== LINEAR || interpolations[y] !== LINEAR || interpolations[z] !== LINEAR) break;
      const at = this.#append();
      const { values } = this;
      values[at] = startS;
      values[at + 1] = endS;
      for (let to = at + X, key = x; to <= at + Z; to += 4, key += count) {
        values[to] = keysCm[key];
        values[to + 1] = keysCm[key + 1] - keysCm[key];
        values[to + 2] = values[to + 3] = 0;
      }
      values[at + KEY_GAP] = endS - startS;
      values[at + IS_STRAIGHT] = 1;
    }
    for (let axis = 0; axis < 3; axis++) this.#nextKeys[droneId * 3 + axis] = x + 1 + axis * count;
    return timesS[x];
  }

  #addCurves({ droneId, pack, index }: Section, fromS: number, toS: number): void {
    const { keyStarts, timesS } = pack;
    const segments = this.#segments;
    const nextKeys = this.#nextKeys;
    const firstAt = this.end;
    for (let startS = fromS, isFirst = true; ; isFirst = false) {
      let keyS = Number.POSITIVE_INFINITY;
      for (let axis = 0; axis < 3; axis++) {
        const at = axis * SEGMENT_SIZE;
        if (isFirst || segments[at + 1] <= startS) {
          const first = keyStarts[index * CURVES.length + axis];
          const end = keyStarts[index * CURVES.length + axis + 1];
          let next = nextKeys[droneId * 3 + axis];
          if (next <= first || (isFirst && timesS[next - 1] > startS)) next = keyAfter(timesS, first, end, startS);
          while (next < end && timesS[next] <= startS) next++;
          nextKeys[droneId * 3 + axis] = next;
          if (first < end) writeSegment(pack, axis, first, end, next, segments, at);
          else segments.fill(0, at, at + SEGMENT_SIZE)[at + 1] = Number.POSITIVE_INFINITY;
        }
        keyS = Math.min(keyS, segments[at + 1]);
      }
      this.#write(startS, Math.min(keyS, toS));
      if (isFirst) this.stillUntilS = this.isStill(firstAt) ? keyS : fromS;
      if (keyS > toS || (keyS === toS && toS < this.durationS)) return;
      startS = keyS;
    }
  }

  get count(): number {
    return this.end / PIECE_SIZE;
  }

  isStill(at: number): boolean {
    const { values } = this;
    for (let axis = at + X; axis <= at + Z; axis += 4) {
      if (values[axis + 1] !== 0 || values[axis + 2] !== 0 || values[axis + 3] !== 0) return false;
    }
    return true;
  }

  shareAt(at: number, timeS: number): number {
    const spanS = this.values[at + 1] - this.values[at];
    return spanS > 0 ? Math.min(Math.max((timeS - this.values[at]) / spanS, 0), 1) : 0;
  }

  timeAt(at: number, share: number): number {
    return this.values[at] + share * (this.values[at + 1] - this.values[at]);
  }

  pointAt(at: number, share: number): PointCm {
    const { values } = this;
    return { x: cubicAt(values, at + X, share), y: cubicAt(values, at + Y, share), z: cubicAt(values, at + Z, share) };
  }

  /** Adds `weight` times a piece's path between two times to three cubics in a row. */
  addPath(at: number, fromS: number, toS: number, weight: number, sums: Float64Array): void {
    const { values } = this;
    // Evenly spaced keys ask for whole pieces, which is most of the work in a sampled show.
    if (fromS === values[at] && toS === values[at + 1] && toS > fromS) {
      for (let term = 0; term < 12; term++) sums[term] += weight * values[at + X + term];
      return;
    }
    const from = this.shareAt(at, fromS);
    const length = this.shareAt(at, toS) - from;
    for (let axis = 0; axis < 12; axis += 4) addPart(values, at + X + axis, from, length, weight, sums, axis);
  }

  /** Returns where the new piece is. `values` may be a new array afterwards. */
  #append(): number {
    if (this.end === this.values.length) {
      const larger = new Float64Array(this.end * 2);
      larger.set(this.values);
      this.values = larger;
    }
    this.end += PIECE_SIZE;
    return this.end - PIECE_SIZE;
  }

  #write(fromS: number, toS: number): void {
    const at = this.#append();
    const { values } = this;
    const segments = this.#segments;
    values[at + IS_STRAIGHT] = 1;
    values[at] = fromS;
    values[at + 1] = toS;
    let keyGapS = Number.POSITIVE_INFINITY;
    for (let axis = 0; axis < 3; axis++) {
      const segment = axis * SEGMENT_SIZE;
      const to = at + X + axis * 4;
      const spanS = segments[segment + 1] - segments[segment];
      if (spanS < keyGapS) keyGapS = spanS;
      if (segments[segment + 4] !== 0 || segments[segment + 5] !== 0) values[at + IS_STRAIGHT] = 0;
      if (fromS === segments[segment] && toS === segments[segment + 1]) {
        values[to] = segments[segment + 2];
        values[to + 1] = segments[segment + 3];
        values[to + 2] = segments[segment + 4];
        values[to + 3] = segments[segment + 5];
        continue;
      }
      values[to] = values[to + 1] = values[to + 2] = values[to + 3] = 0;
      addPart(segments, segment + 2, (fromS - segments[segment]) / spanS, (toS - fromS) / spanS, 1, values, to);
    }
    values[at + KEY_GAP] = keyGapS;
  }

  #place(at: number, { shiftCm }: Motion): void {
    const { values } = this;
    for (let term = at; term < at + 4; term++) {
      const north = values[term + X];
      const east = values[term + Y];
      values[term + X] = north * this.#cos - east * this.#sin;
      values[term + Y] = north * this.#sin + east * this.#cos;
    }
    for (let axis = 0; axis < 3; axis++) values[at + X + axis * 4] += shiftCm[axis];
  }
}
