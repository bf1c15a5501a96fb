import { knownRows, selectNth } from "./percentiles.ts";

const LEAF_DRONES = 8;
/** A place at the start, and one at the end. */
const WIDTH = 6;

export interface Neighbours {
  /** By row. −1 for a drone that is absent or alone. */
  rows: Int32Array;
  distancesCm: Float32Array;
  /** When, from 0 at the start to 1 at the end. */
  shares: Float32Array;
}

/**
 * Each drone's closest approach to any other while all fly straight from `fromCm` to `toCm`. A drone that is NaN in one
 * stands at the other. It searches a k-d tree whose boxes move with their drones, so a fast formation costs no more.
 */
export function nearestNeighbours(fromCm: Float32Array, toCm: Float32Array): Neighbours {
  const count = toCm.length / 3;
  const keys = [0, 1, 2].map(() => new Float32Array(count));
  const endOf = (row: number): Float32Array => (Number.isNaN(toCm[row * 3]) && row * 3 < fromCm.length ? fromCm : toCm);
  for (let row = 0; row < count; row++) {
    const end = endOf(row);
    for (let axis = 0; axis < 3; axis++) keys[axis][row] = end[row * 3 + axis];
  }
  const order = knownRows(keys[0]);
  const tree = new Tree(order, keys, (row) => (Number.isFinite(fromCm[row * 3]) ? fromCm : toCm));
  const found = {
    rows: new Int32Array(count).fill(-1),
    ...{ distancesCm: new Float32Array(count), shares: new Float32Array(count) },
  };
  for (let place = 0; order.length > 1 && place < order.length; place++) tree.search(place, found);
  return found;
}

/** Node n has the children 2n and 2n + 1, which halve its range of `order`. */
class Tree {
  readonly #order: Int32Array;
  /** In the order of `order`. */
  readonly #paths: Float32Array;
  /** The lowest of each of a path's numbers, and then the highest. */
  readonly #boxes: Float32Array;
  #bestCm2 = 0;
  #bestPlace = 0;
  #bestShare = 0;

  constructor(order: Int32Array, ends: Float32Array[], startsOf: (row: number) => Float32Array) {
    this.#order = order;
    this.#paths = new Float32Array(order.length * WIDTH);
    this.#boxes = new Float32Array((2 + (4 * order.length) / LEAF_DRONES) * WIDTH * 2);
    this.#split(ends, 0, order.length);
    for (let place = 0; place < order.length; place++) {
      const row = order[place];
      const starts = startsOf(row);
      for (let axis = 0; axis < 3; axis++) {
        this.#paths[place * WIDTH + axis] = starts[row * 3 + axis];
        this.#paths[place * WIDTH + 3 + axis] = ends[axis][row];
      }
    }
    this.#fit(1, 0, order.length);
  }

  search(place: number, { rows, distancesCm, shares }: Neighbours): void {
    this.#bestCm2 = Number.POSITIVE_INFINITY;
    this.#descend(place, 1, 0, this.#order.length);
    const row = this.#order[place];
    rows[row] = this.#order[this.#bestPlace];
    distancesCm[row] = Math.sqrt(this.#bestCm2);
    shares[row] = this.#bestShare;
  }

  #split(ends: Float32Array[], from: number, to: number): void {
    if (to - from <= LEAF_DRONES) return;
    const order = this.#order;
    const stride = 1 + ((to - from) >> 5);
    let widest = ends[0];
    let widestCm = 0;
    for (const keys of ends) {
      let low = Number.POSITIVE_INFINITY;
      let high = Number.NEGATIVE_INFINITY;
      for (let place = from; place < to; place += stride) {
        low = Math.min(low, keys[order[place]]);
        high = Math.max(high, keys[order[place]]);
      }
      if (high - low <= widestCm) continue;
      widest = keys;
      widestCm = high - low;
    }
    const middle = (from + to) >> 1;
    selectNth(order, widest, from, to, middle);
    this.#split(ends, from, middle);
    this.#split(ends, middle, to);
  }

  #fit(node: number, from: number, to: number): void {
    const boxes = this.#boxes;
    const isLeaf = to - from <= LEAF_DRONES;
    if (!isLeaf) {
      this.#fit(2 * node, from, (from + to) >> 1);
      this.#fit(2 * node + 1, (from + to) >> 1, to);
    }
    for (let part = 0; part < WIDTH; part++) {
      const left = 4 * node * WIDTH + part;
      let low = isLeaf ? Number.POSITIVE_INFINITY : Math.min(boxes[left], boxes[left + 2 * WIDTH]);
      let high = isLeaf ? Number.NEGATIVE_INFINITY : Math.max(boxes[left + WIDTH], boxes[left + 3 * WIDTH]);
      for (let place = from; isLeaf && place < to; place++) {
        low = Math.min(low, this.#paths[place * WIDTH + part]);
        high = Math.max(high, this.#paths[place * WIDTH + part]);
      }
      boxes[2 * node * WIDTH + part] = low;
      boxes[(2 * node + 1) * WIDTH + part] = high;
    }
  }

  /** Goes down to the drone's own leaf first, which makes the bound tight. */
  #descend(place: number, node: number, from: number, to: number): void {
    const isOwn = place >= from && place < to;
    if (!isOwn && this.#boundCm2(place, node) >= this.#bestCm2) return;
    const middle = (from + to) >> 1;
    if (to - from <= LEAF_DRONES) this.#measure(place, from, to);
    else if (place < middle) {
      this.#descend(place, 2 * node, from, middle);
      this.#descend(place, 2 * node + 1, middle, to);
    } else {
      this.#descend(place, 2 * node + 1, middle, to);
      this.#descend(place, 2 * node, from, middle);
    }
  }

  /** Along each axis, a box that is to one side at the start and at the end is so throughout. */
  #boundCm2(place: number, node: number): number {
    const paths = this.#paths;
    const boxes = this.#boxes;
    let sumCm2 = 0;
    for (let at = place * WIDTH, low = 2 * node * WIDTH; at < place * WIDTH + 3; at++, low++) {
      const aheadCm = Math.min(boxes[low] - paths[at], boxes[low + 3] - paths[at + 3]);
      const behindCm = Math.min(paths[at] - boxes[low + WIDTH], paths[at + 3] - boxes[low + WIDTH + 3]);
      if (aheadCm > 0) sumCm2 += aheadCm * aheadCm;
      else if (behindCm > 0) sumCm2 += behindCm * behindCm;
    }
    return sumCm2;
  }

  #measure(place: number, from: number, to: number): void {
    const paths = this.#paths;
    const own = place * WIDTH;
    for (let other = from, at = from * WIDTH; other < to; other++, at += WIDTH) {
      if (other === place) continue;
      const x = paths[at] - paths[own];
      const y = paths[at + 1] - paths[own + 1];
      const z = paths[at + 2] - paths[own + 2];
      const dx = paths[at + 3] - paths[own + 3] - x;
      const dy = paths[at + 4] - paths[own + 4] - y;
      const dz = paths[at + 5] - paths[own + 5] - z;
      const closing = -(x * dx + y * dy + z * dz);
      const moved = dx * dx + dy * dy + dz * dz;
      const share = closing <= 0 ? 0 : closing >= moved ? 1 : closing / moved;
      const squareCm2 = (x + share * dx) ** 2 + (y + share * dy) ** 2 + (z + share * dz) ** 2;
      if (squareCm2 >= this.#bestCm2) continue;
      this.#bestCm2 = squareCm2;
      this.#bestPlace = other;
      this.#bestShare = share;
    }
  }
}
