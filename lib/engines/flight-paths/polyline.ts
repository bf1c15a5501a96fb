import { distanceAtShare, nearestShare, pointAt, type Vector } from "./path.ts";

const LEAF_SEGMENTS = 8;
/** Queries mostly follow the path, so this many segments after the last hit are tried first. */
const LOOK_AHEAD = 12;

/** A polyline with a bounding-volume hierarchy, for nearest-segment queries. */
export class Polyline {
  readonly #pointsM: Float64Array;
  readonly #segments: number;
  readonly #firstLeaf: number;
  /** Three numbers for each node. Node 1 is the root, and node n has the children 2n and 2n + 1. */
  readonly #lowsM: Float64Array;
  readonly #highsM: Float64Array;
  #nearest = 0;
  #nearestM = 0;

  constructor(pointsM: Float64Array) {
    this.#pointsM = pointsM;
    this.#segments = pointsM.length / 3 - 1;
    this.#firstLeaf = 2 ** Math.ceil(Math.log2(Math.ceil(this.#segments / LEAF_SEGMENTS)));
    const lows = new Float64Array(this.#firstLeaf * 6).fill(Number.POSITIVE_INFINITY);
    const highs = new Float64Array(this.#firstLeaf * 6).fill(Number.NEGATIVE_INFINITY);
    for (let segment = 0; segment < this.#segments; segment++) {
      const leaf = this.#firstLeaf + Math.floor(segment / LEAF_SEGMENTS);
      for (let axis = 0, at = leaf * 3; axis < 3; axis++, at++) {
        lows[at] = Math.min(lows[at], pointsM[segment * 3 + axis], pointsM[segment * 3 + 3 + axis]);
        highs[at] = Math.max(highs[at], pointsM[segment * 3 + axis], pointsM[segment * 3 + 3 + axis]);
      }
    }
    for (let node = this.#firstLeaf - 1; node > 0; node--) {
      for (let axis = 0; axis < 3; axis++) {
        lows[node * 3 + axis] = Math.min(lows[node * 6 + axis], lows[node * 6 + 3 + axis]);
        highs[node * 3 + axis] = Math.max(highs[node * 6 + axis], highs[node * 6 + 3 + axis]);
      }
    }
    this.#lowsM = lows;
    this.#highsM = highs;
  }

  /** Exact above `enoughM`. Any distance up to that ends the search. */
  distanceTo(pointM: Vector, enoughM = 0): number {
    this.#nearestM = Number.POSITIVE_INFINITY;
    this.#try(pointM, this.#nearest, this.#nearest + LOOK_AHEAD, enoughM);
    if (this.#nearestM > enoughM) this.#search(1, pointM, enoughM);
    return this.#nearestM;
  }

  /** How far the farthest of `pointsM` is from it, or `leastM` if that is more. */
  farthestOf(pointsM: Float64Array, leastM = 0): number {
    let farthestM = leastM;
    // A coarse pass first finds a large distance early, which ends most later searches at once.
    for (const stride of [997, 1]) {
      for (let index = 0; index < pointsM.length / 3; index += stride) {
        farthestM = Math.max(farthestM, this.distanceTo(pointAt(pointsM, index), farthestM));
      }
    }
    return farthestM;
  }

  /** Its first closest approach within `radiusM`, from segment `first` on, as a point's index with a fraction. */
  firstPass(pointM: Vector, radiusM: number, first: number): number | undefined {
    let segment = this.#firstWithin(1, pointM, radiusM, first);
    if (segment === undefined) return undefined;
    while (segment + 1 < this.#segments && this.#toSegment(segment + 1, pointM) < this.#toSegment(segment, pointM)) {
      segment++;
    }
    return segment + nearestShare(this.#pointsM, segment, segment + 1, pointM);
  }

  #firstWithin(node: number, pointM: Vector, radiusM: number, first: number): number | undefined {
    if (this.#toBox(node, pointM) > radiusM) return undefined;
    if (node < this.#firstLeaf) {
      const early = this.#firstWithin(node * 2, pointM, radiusM, first);
      return early ?? this.#firstWithin(node * 2 + 1, pointM, radiusM, first);
    }
    const start = (node - this.#firstLeaf) * LEAF_SEGMENTS;
    for (let segment = Math.max(start, first); segment < Math.min(start + LEAF_SEGMENTS, this.#segments); segment++) {
      if (this.#toSegment(segment, pointM) <= radiusM) return segment;
    }
    return undefined;
  }

  #search(node: number, pointM: Vector, enoughM: number): void {
    if (this.#nearestM <= enoughM || this.#toBox(node, pointM) >= this.#nearestM) return;
    if (node >= this.#firstLeaf) {
      const start = (node - this.#firstLeaf) * LEAF_SEGMENTS;
      this.#try(pointM, start, start + LEAF_SEGMENTS, enoughM);
      return;
    }
    const nearer = node * 2 + Number(this.#toBox(node * 2 + 1, pointM) < this.#toBox(node * 2, pointM));
    this.#search(nearer, pointM, enoughM);
    this.#search(nearer ^ 1, pointM, enoughM);
  }

  #try(pointM: Vector, first: number, end: number, enoughM: number): void {
    for (let segment = first; segment < end && segment < this.#segments && this.#nearestM > enoughM; segment++) {
      const offM = this.#toSegment(segment, pointM);
      if (offM >= this.#nearestM) continue;
      this.#nearest = segment;
      this.#nearestM = offM;
    }
  }

  #toSegment(segment: number, pointM: Vector): number {
    const share = nearestShare(this.#pointsM, segment, segment + 1, pointM);
    return distanceAtShare(this.#pointsM, segment, segment + 1, share, pointM);
  }

  #toBox(node: number, pointM: Vector): number {
    let square = 0;
    for (let axis = 0, at = node * 3; axis < 3; axis++, at++) {
      square += Math.max(this.#lowsM[at] - pointM[axis], pointM[axis] - this.#highsM[at], 0) ** 2;
    }
    return Math.sqrt(square);
  }
}
