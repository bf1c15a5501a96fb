import type { Fence } from "#contract/limits/safety-limits.ts";
import { Outline } from "#model/fences/outline.ts";

/** The deepest point of a straight path on the wrong side of the fences. */
export interface Breach {
  /** Above 0, and at most `SWEEP_TOLERANCE_CM` short of the truth. */
  depthCm: number;
  /** Of the way along the path. */
  fraction: number;
  /** Its place in the list of fences. */
  fence: number;
}

export const SWEEP_TOLERANCE_CM = 0.5;
/** Rounding can put a point of a slanted edge this far to either side. */
const ROUNDING_CM = 1e-6;

interface Prism {
  index: number;
  outline: Outline;
  floorCm: number;
  ceilingCm: number;
}

/**
 * Where a drone may be: outside every keep-out, and inside one keep-in of each group that has any. The site's, the
 * show's and those of the show's file are a group each, so that none can widen another. The boundary is legal.
 */
export class FenceSet {
  readonly list: readonly Fence[];
  readonly isEmpty: boolean;
  readonly #keepIns: Prism[][];
  readonly #keepOuts: Prism[] = [];
  readonly #breach: Breach = { depthCm: 0, fraction: 0, fence: -1 };
  readonly #path = { x: 0, y: 0, z: 0, dx: 0, dy: 0, dz: 0, lengthCm: 0 };
  /** The fence that gave the last clearance. */
  #decidedBy = -1;

  constructor(fences: readonly Fence[]) {
    this.list = fences;
    this.isEmpty = fences.length === 0;
    const groups = new Map<string | undefined, Prism[]>();
    for (const [index, { kind, pointsCm, floorM, ceilingM, origin, movesWithShow }] of fences.entries()) {
      const [floorCm, ceilingCm] = [(floorM ?? -Infinity) * 100, (ceilingM ?? Infinity) * 100];
      const prism = { index, outline: new Outline(pointsCm), floorCm, ceilingCm };
      const group = movesWithShow ? "file" : origin;
      if (kind === "keepOut") this.#keepOuts.push(prism);
      else groups.set(group, [...(groups.get(group) ?? []), prism]);
    }
    this.#keepIns = [...groups.values()];
  }

  /**
   * A signed distance: negative on the wrong side, and infinite without fences. It is 1-Lipschitz, so a drone can move
   * this far before it needs another query. Where keep-ins meet or overlap, it underestimates.
   */
  clearanceCm(x: number, y: number, z: number): number {
    let clearanceCm = Infinity;
    this.#decidedBy = -1;
    for (const group of this.#keepIns) {
      let deepestCm = -Infinity;
      let deepest = -1;
      for (const prism of group) {
        const insideCm = -outsideCm(prism, x, y, z);
        if (insideCm <= deepestCm) continue;
        deepestCm = insideCm;
        deepest = prism.index;
      }
      if (deepestCm >= clearanceCm) continue;
      clearanceCm = deepestCm;
      this.#decidedBy = deepest;
    }
    for (const prism of this.#keepOuts) {
      if (prism.outline.isKnownBetween(x, y, clearanceCm, Infinity)) continue;
      const awayCm = outsideCm(prism, x, y, z);
      if (awayCm < clearanceCm) {
        clearanceCm = awayCm;
        this.#decidedBy = prism.index;
      }
    }
    return Math.abs(clearanceCm) < ROUNDING_CM ? 0 : clearanceCm;
  }

  /** The place in the list of the fence that `clearanceCm` measures to, or -1 without fences. */
  nearestFence(x: number, y: number, z: number): number {
    this.clearanceCm(x, y, z);
    return this.#decidedBy;
  }

  /** Null if the whole way from a to b is legal. No fence is too thin to be found. The next call reuses the answer. */
  sweep(ax: number, ay: number, az: number, bx: number, by: number, bz: number): Readonly<Breach> | null {
    const path = this.#path;
    path.x = ax;
    path.y = ay;
    path.z = az;
    path.dx = bx - ax;
    path.dy = by - ay;
    path.dz = bz - az;
    path.lengthCm = Math.sqrt(path.dx ** 2 + path.dy ** 2 + path.dz ** 2);
    this.#breach.depthCm = 0;
    // Unless the clearances of the ends cover the path between them, it may touch a fence.
    if (this.#probe(0) + this.#probe(1) < path.lengthCm) this.#probeBetweenCrossings();
    return this.#breach.depthCm > 0 ? this.#breach : null;
  }

  /** Between two crossings a path is wholly legal or wholly not, so testing its midpoint is enough. */
  #probeBetweenCrossings(): void {
    const { x, y, z, dx, dy, dz } = this.#path;
    const fractions = [0, 1];
    for (const { outline, floorCm, ceilingCm } of [...this.#keepIns.flat(), ...this.#keepOuts]) {
      outline.addCrossings(x, y, x + dx, y + dy, fractions);
      fractions.push(...[(floorCm - z) / dz, (ceilingCm - z) / dz].filter((at) => at > 0 && at < 1));
    }
    fractions.sort((a, b) => a - b);
    for (let piece = 1; piece < fractions.length; piece++) {
      const from = fractions[piece - 1];
      const to = fractions[piece];
      if (this.#probe((from + to) / 2) < 0) this.#deepen(from, this.#probe(from), to, this.#probe(to));
    }
  }

  /** Bisects a piece while it could contain a deeper point. */
  #deepen(from: number, fromCm: number, to: number, toCm: number): void {
    const deepestCm = ((to - from) * this.#path.lengthCm - fromCm - toCm) / 2;
    if (!(deepestCm > this.#breach.depthCm + SWEEP_TOLERANCE_CM)) return;
    const middle = (from + to) / 2;
    const middleCm = this.#probe(middle);
    this.#deepen(from, fromCm, middle, middleCm);
    this.#deepen(middle, middleCm, to, toCm);
  }

  /** The clearance along the path, kept if it is the worst so far. */
  #probe(fraction: number): number {
    const { x, y, z, dx, dy, dz } = this.#path;
    const clearanceCm = this.clearanceCm(x + dx * fraction, y + dy * fraction, z + dz * fraction);
    if (-clearanceCm > this.#breach.depthCm) {
      this.#breach.depthCm = -clearanceCm;
      this.#breach.fraction = fraction;
      this.#breach.fence = this.#decidedBy;
    }
    return clearanceCm;
  }
}

/** The distance to a prism's surface, negative inside. */
function outsideCm({ outline, floorCm, ceilingCm }: Prism, x: number, y: number, z: number): number {
  const upCm = Math.max(floorCm - z, z - ceilingCm);
  if (outline.isKnownBetween(x, y, -Infinity, Math.min(upCm, 0))) return upCm;
  const acrossCm = outline.signedDistanceCm(x, y);
  return acrossCm > 0 && upCm > 0 ? Math.sqrt(acrossCm * acrossCm + upCm * upCm) : Math.max(acrossCm, upCm);
}
