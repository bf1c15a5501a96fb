import type { Fence } from "#contract/limits/safety-limits.ts";

/**
 * A closed polygon as a strip tree: a node is a run of edges, summed up by its chord and by how far the run strays from
 * it. The root is node 1, and the halves of node `n` are `2n` and `2n + 1`. A query visits a few nodes of each level.
 */
export class Outline {
  readonly #edgeCount: number;
  /** The first point comes again at the end. */
  readonly #x: Float64Array;
  readonly #y: Float64Array;
  readonly #strayCm: Float64Array;
  // The current query. As fields that start as doubles, these are not boxed in the recursion.
  #atX = 0.5;
  #atY = 0.5;
  #nearestCm = 0.5;
  /** The answer to the last query. */
  #lastCm = Number.NaN;

  constructor(pointsCm: Fence["pointsCm"]) {
    const closed = [...pointsCm, ...pointsCm.slice(0, 1)];
    this.#edgeCount = pointsCm.length;
    this.#x = Float64Array.from(closed, ({ x }) => x);
    this.#y = Float64Array.from(closed, ({ y }) => y);
    this.#strayCm = new Float64Array(4 * pointsCm.length);
    this.#measure(1, 0, this.#edgeCount);
  }

  /** To the nearest edge, and negative inside. */
  signedDistanceCm(x: number, y: number): number {
    this.#atX = x;
    this.#atY = y;
    this.#nearestCm = Infinity;
    this.#lastCm = this.#descend(1, 0, this.#edgeCount) ? -this.#nearestCm : this.#nearestCm;
    return this.#lastCm;
  }

  /** Whether the last query proves that the signed distance is in this range. Drones in a row mostly fly close. */
  isKnownBetween(x: number, y: number, leastCm: number, mostCm: number): boolean {
    const movedCm = Math.sqrt((x - this.#atX) * (x - this.#atX) + (y - this.#atY) * (y - this.#atY));
    return this.#lastCm - movedCm > leastCm && this.#lastCm + movedCm < mostCm;
  }

  /** Adds the fractions of the way from a to b at which an edge is met. */
  addCrossings(ax: number, ay: number, bx: number, by: number, fractions: number[]): void {
    const [xs, ys] = [this.#x, this.#y];
    const [dx, dy] = [bx - ax, by - ay];
    for (let edge = 0; edge < this.#edgeCount; edge++) {
      const px = xs[edge] - ax;
      const py = ys[edge] - ay;
      const qx = xs[edge + 1] - ax;
      const qy = ys[edge + 1] - ay;
      const sideP = dx * py - dy * px;
      const sideQ = dx * qy - dy * qx;
      if (sideP * sideQ > 0 || sideP === sideQ) continue;
      const fraction = (px * qy - py * qx) / (sideQ - sideP);
      if (fraction > 0 && fraction < 1) fractions.push(fraction);
    }
  }

  #measure(node: number, from: number, to: number): void {
    if (to - from < 2) return;
    for (let point = from + 1; point < to; point++) {
      this.#atX = this.#x[point];
      this.#atY = this.#y[point];
      this.#strayCm[node] = Math.max(this.#strayCm[node], this.#chordDistanceCm(from, to));
    }
    const middle = (from + to) >> 1;
    this.#measure(2 * node, from, middle);
    this.#measure(2 * node + 1, middle, to);
  }

  /** Lowers `#nearestCm`, and tells whether a ray to the east crosses the run an odd number of times. */
  #descend(node: number, from: number, to: number): boolean {
    const leastCm = this.#chordDistanceCm(from, to) - this.#strayCm[node];
    if (to - from < 2 && leastCm < this.#nearestCm) this.#nearestCm = leastCm;
    // From outside its strip, a ray crosses a run and its chord with the same parity.
    if (to - from < 2 || leastCm > this.#nearestCm) return this.#rayCrosses(from, to);
    const middle = (from + to) >> 1;
    return this.#chordDistanceCm(from, middle) <= this.#chordDistanceCm(middle, to)
      ? this.#descend(2 * node, from, middle) !== this.#descend(2 * node + 1, middle, to)
      : this.#descend(2 * node + 1, middle, to) !== this.#descend(2 * node, from, middle);
  }

  #chordDistanceCm(from: number, to: number): number {
    const dx = this.#x[to] - this.#x[from];
    const dy = this.#y[to] - this.#y[from];
    const px = this.#atX - this.#x[from];
    const py = this.#atY - this.#y[from];
    const along = px * dx + py * dy;
    const lengthSquared = dx * dx + dy * dy;
    if (along <= 0) return Math.sqrt(px * px + py * py);
    if (along >= lengthSquared) return Math.sqrt((px - dx) * (px - dx) + (py - dy) * (py - dy));
    return Math.abs(px * dy - py * dx) / Math.sqrt(lengthSquared);
  }

  #rayCrosses(from: number, to: number): boolean {
    const fromX = this.#x[from];
    const toX = this.#x[to];
    if (fromX > this.#atX === toX > this.#atX) return false;
    return this.#y[from] + ((this.#atX - fromX) / (toX - fromX)) * (this.#y[to] - this.#y[from]) > this.#atY;
  }
}
