import type { FlightCheck } from "#contract/api/check-schemas.ts";

const MOST_STARTS = 2000;
const MOST_CORNERS = 200;
const PENDING_POINTS = 256;

type Point = [x: number, y: number];

/** The flight from above: where drones start, and the convex outline of everywhere they go. */
export class TopView {
  readonly #startsCm: number[] = [];
  /** Anticlockwise in x and y, and flat, since every position of the flight is tested against it. */
  #cornersCm = new Float64Array();
  #pending: Point[] = [];
  /** An inscribed circle, which accepts most positions without the full test. */
  readonly #circle = { x: 0, y: 0, radiusSquared: 0 };

  start(xCm: number, yCm: number): void {
    this.#startsCm.push(Math.round(xCm) + 0, Math.round(yCm) + 0);
    this.visit(xCm, yCm);
  }

  visit(xCm: number, yCm: number): void {
    const circle = this.#circle;
    if ((xCm - circle.x) ** 2 + (yCm - circle.y) ** 2 >= circle.radiusSquared) this.#visitOutsideCircle(xCm, yCm);
  }

  #visitOutsideCircle(xCm: number, yCm: number): void {
    if (this.#contains(xCm, yCm) || !Number.isFinite(xCm + yCm)) return;
    if (this.#pending.push([Math.round(xCm) + 0, Math.round(yCm) + 0]) >= PENDING_POINTS) this.#rebuildHull();
  }

  /** Every corner of the outline, which `finish` thins for a drawing. */
  hullCm(): Array<{ x: number; y: number }> {
    this.#rebuildHull();
    return pointsOf(this.#cornersCm).map(([x, y]) => ({ x, y }));
  }

  finish(): FlightCheck["topView"] {
    this.#rebuildHull();
    return {
      startsCm: thinned(pointsOf(this.#startsCm), MOST_STARTS).flat(),
      outlineCm: thinned(pointsOf(this.#cornersCm), MOST_CORNERS).flat(),
    };
  }

  /** A binary search among the triangles that fan out from the first corner. */
  #contains(x: number, y: number): boolean {
    const corners = this.#cornersCm;
    let low = 1;
    let high = corners.length / 2 - 1;
    if (high < 2 || side(corners, 0, low, x, y) < 0 || side(corners, 0, high, x, y) > 0) return false;
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if (side(corners, 0, middle, x, y) >= 0) low = middle;
      else high = middle;
    }
    return side(corners, low, high, x, y) >= 0;
  }

  /** Andrew's monotone chain. */
  #rebuildHull(): void {
    const points = [...pointsOf(this.#cornersCm), ...this.#pending].sort((a, b) => a[0] - b[0] || a[1] - b[1]);
    const corners = points.length < 2 ? points : [...chain(points), ...chain(points.reverse())];
    this.#cornersCm = Float64Array.from(corners.flat());
    this.#pending = [];
    if (corners.length > 2) this.#fitCircle(corners);
  }

  #fitCircle(corners: Point[]): void {
    const [x, y] = [0, 1].map((axis) => corners.reduce((sum, corner) => sum + corner[axis], 0) / corners.length);
    let radiusCm = Number.POSITIVE_INFINITY;
    for (const [from, [fromX, fromY]] of corners.entries()) {
      const to = (from + 1) % corners.length;
      const edgeCm = Math.hypot(corners[to][0] - fromX, corners[to][1] - fromY);
      radiusCm = Math.min(radiusCm, side(this.#cornersCm, from, to, x, y) / edgeCm);
    }
    Object.assign(this.#circle, { x, y, radiusSquared: radiusCm ** 2 });
  }
}

/** Positive if the point is to the left of the way from one corner to the other. */
function side(corners: ArrayLike<number>, from: number, to: number, x: number, y: number): number {
  const fromX = corners[from * 2];
  const fromY = corners[from * 2 + 1];
  return (corners[to * 2] - fromX) * (y - fromY) - (corners[to * 2 + 1] - fromY) * (x - fromX);
}

function chain(sorted: Point[]): Point[] {
  const kept: number[] = [];
  for (const [x, y] of sorted) {
    while (kept.length >= 4 && side(kept, kept.length / 2 - 2, kept.length / 2 - 1, x, y) <= 0) kept.length -= 2;
    kept.push(x, y);
  }
  return pointsOf(kept).slice(0, -1);
}

function pointsOf(flat: ArrayLike<number>): Point[] {
  return Array.from({ length: flat.length / 2 }, (_, point) => [flat[point * 2], flat[point * 2 + 1]]);
}

function thinned(points: Point[], most: number): Point[] {
  if (points.length <= most) return points;
  return Array.from({ length: most }, (_, place) => points[Math.floor((place * points.length) / most)]);
}
