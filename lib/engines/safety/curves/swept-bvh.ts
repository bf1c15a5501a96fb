import { ACTIVITY, CAPSULE_SIZE, RADIUS } from "./time-slice.ts";

const LEAF_SIZE = 8;
/** Below this depth, nodes are split at the median, so that the tree cannot degenerate into a list. */
const MOST_UNEVEN_DEPTH = 24;
/** A node's bounds: its minimum and maximum corners at the slice's start and end, and its drones' highest activity. */
const BOX_SIZE = 13;
const HIGH = 6;

/**
 * A swept bounding-volume hierarchy over one time slice: each node's box is interpolated linearly from the slice's
 * start to its end. Unlike a grid it has no cell size, and a formation that moves as one costs no more than a
 * stationary one.
 */
export class SweptBvh {
  /** A node holds the rows from its `firsts` up to its `ends`. */
  readonly rows: Uint32Array;
  readonly firsts: Uint32Array;
  readonly ends: Uint32Array;
  /** The second child, or 0 for a leaf. The first is the next node, and the root is node 0. */
  readonly seconds: Uint32Array;
  nodeCount = 0;
  readonly #capsules: Float64Array;
  readonly #boxes: Float64Array;

  constructor(capsules: Float64Array) {
    const count = capsules.length / CAPSULE_SIZE;
    this.#capsules = capsules;
    this.rows = Uint32Array.from({ length: count }, (_, row) => row);
    this.firsts = new Uint32Array(count * 2);
    this.ends = new Uint32Array(count * 2);
    this.seconds = new Uint32Array(count * 2);
    this.#boxes = new Float64Array(count * 2 * BOX_SIZE);
  }

  build(): void {
    this.nodeCount = 0;
    this.#buildNode(0, this.rows.length, 0);
  }

  activityOf(node: number): number {
    return this.#boxes[node * BOX_SIZE + 12];
  }

  /** Whether at some moment the boxes are within `reachCm` of each other on all three axes. */
  comeWithin(node: number, other: number, reachCm: number): boolean {
    const boxes = this.#boxes;
    let from = 0;
    let to = 1;
    for (let side = 0; side < 6; side++) {
      const low = side < 3 ? node * BOX_SIZE + side : other * BOX_SIZE + side - 3;
      const high = HIGH + (side < 3 ? other * BOX_SIZE + side : node * BOX_SIZE + side - 3);
      const earlyCm = boxes[low] - boxes[high] - reachCm;
      const lateCm = boxes[low + 3] - boxes[high + 3] - reachCm;
      if (earlyCm > 0) {
        if (lateCm > 0) return false;
        from = Math.max(from, earlyCm / (earlyCm - lateCm));
      } else if (lateCm > 0) to = Math.min(to, earlyCm / (earlyCm - lateCm));
    }
    return from <= to;
  }

  /** A cheaper, conservative test: false only if the capsule is on the same side of the box at both ends. */
  capsuleComesWithin(capsule: number, node: number, reachCm: number): boolean {
    const capsules = this.#capsules;
    const boxes = this.#boxes;
    const widthCm = reachCm + capsules[capsule + RADIUS];
    for (let axis = 0, low = node * BOX_SIZE; axis < 3; axis++, low++) {
      const earlyCm = capsules[capsule + axis];
      const lateCm = capsules[capsule + 3 + axis];
      if (earlyCm + widthCm < boxes[low] && lateCm + widthCm < boxes[low + 3]) return false;
      if (earlyCm - widthCm > boxes[low + HIGH] && lateCm - widthCm > boxes[low + HIGH + 3]) return false;
    }
    return true;
  }

  #buildNode(first: number, end: number, depth: number): number {
    const node = this.nodeCount++;
    const boxes = this.#boxes;
    const box = node * BOX_SIZE;
    this.firsts[node] = first;
    this.ends[node] = end;
    this.seconds[node] = 0;
    if (end - first <= LEAF_SIZE) {
      this.#fitLeaf(box, first, end);
      return node;
    }
    const cut = depth < MOST_UNEVEN_DEPTH ? this.#partition(first, end) : first;
    const middle = cut > first && cut < end ? cut : (first + end) >> 1;
    const one = this.#buildNode(first, middle, depth + 1) * BOX_SIZE;
    this.seconds[node] = this.#buildNode(middle, end, depth + 1);
    const two = this.seconds[node] * BOX_SIZE;
    for (let at = 0; at < HIGH; at++) boxes[box + at] = Math.min(boxes[one + at], boxes[two + at]);
    for (let at = HIGH; at < BOX_SIZE; at++) boxes[box + at] = Math.max(boxes[one + at], boxes[two + at]);
    return node;
  }

  #fitLeaf(box: number, first: number, end: number): void {
    const capsules = this.#capsules;
    const boxes = this.#boxes;
    for (let at = 0; at < BOX_SIZE; at++) boxes[box + at] = at < HIGH ? Infinity : -Infinity;
    for (let place = first; place < end; place++) {
      const capsule = this.rows[place] * CAPSULE_SIZE;
      for (let at = 0; at < HIGH; at++) {
        boxes[box + at] = Math.min(boxes[box + at], capsules[capsule + at] - capsules[capsule + RADIUS]);
        boxes[box + HIGH + at] = Math.max(boxes[box + HIGH + at], capsules[capsule + at] + capsules[capsule + RADIUS]);
      }
      boxes[box + 12] = Math.max(boxes[box + 12], capsules[capsule + ACTIVITY]);
    }
  }

  /** Splits at the midpoint of the axis on which a sample of the drones is most spread out. */
  #partition(first: number, end: number): number {
    const { rows } = this;
    const capsules = this.#capsules;
    const stride = 1 + ((end - first) >> 4);
    let widestCm = 0;
    let widest = 0;
    let cutCm = 0;
    for (let at = 0; at < HIGH; at++) {
      let lowCm = Infinity;
      let highCm = -Infinity;
      for (let place = first; place < end; place += stride) {
        const cm = capsules[rows[place] * CAPSULE_SIZE + at];
        if (cm < lowCm) lowCm = cm;
        if (cm > highCm) highCm = cm;
      }
      if (highCm - lowCm <= widestCm) continue;
      widestCm = highCm - lowCm;
      widest = at;
      cutCm = (lowCm + highCm) / 2;
    }
    if (widestCm === 0) return first;
    let cut = first;
    for (let place = first; place < end; place++) {
      const row = rows[place];
      if (capsules[row * CAPSULE_SIZE + widest] >= cutCm) continue;
      rows[place] = rows[cut];
      rows[cut++] = row;
    }
    return cut;
  }
}
