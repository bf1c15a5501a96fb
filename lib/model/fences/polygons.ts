// Plane geometry of polygons on the stage. A polygon lists its corners once, in either direction.
import type { Fence } from "#contract/limits/safety-limits.ts";
import { Outline } from "./outline.ts";

export type Polygon = Fence["pointsCm"];
export type Corner = Polygon[number];

const TOLERANCE_CM = 2;
const MOST_CORNERS = 256;
const SAME_CORNER_CM = 0.01;

/** The shortest way between two polygons, which may be concave. It is 0 if they touch, cross, or one holds the other. */
export function polygonDistanceCm(a: Polygon, b: Polygon): number {
  const [aroundA, aroundB] = [new Outline(a), new Outline(b)];
  let leastCm = Number.POSITIVE_INFINITY;
  for (const { x, y } of a) leastCm = Math.min(leastCm, aroundB.signedDistanceCm(x, y));
  for (const { x, y } of b) leastCm = Math.min(leastCm, aroundA.signedDistanceCm(x, y));
  return leastCm <= 0 || edgesCross(a, aroundB) ? 0 : leastCm;
}

function edgesCross(polygon: Polygon, outline: Outline): boolean {
  const crossings: number[] = [];
  return polygon.some((from, index) => {
    const to = polygon[(index + 1) % polygon.length];
    outline.addCrossings(from.x, from.y, to.x, to.y, crossings);
    return crossings.length > 0;
  });
}

/** A line that touches a convex shape at `x`, `y`. Its outward normal is the bearing. */
interface Tangent extends Corner {
  bearingRad: number;
}

/**
 * A convex polygon, clockwise from above, that holds everything within `marginCm` of the points' hull. Every side is a
 * tangent, so none cuts into the margin. This is the sandwich algorithm: it cuts off the corner that stands out most,
 * until none does by over 2 cm or there are `mostCorners`.
 */
export function polygonAround(points: Polygon, marginCm: number, mostCorners = MOST_CORNERS): Polygon {
  const tangentAt = (bearingRad: number): Tangent => {
    const [north, east] = [Math.cos(bearingRad), Math.sin(bearingRad)];
    const { x, y } = points.reduce((a, b) => ((b.x - a.x) * north + (b.y - a.y) * east > 0 ? b : a));
    return { bearingRad, x: x + marginCm * north, y: y + marginCm * east };
  };
  const tangents = [0, 1, 2, 3, 4].map((quarter) => tangentAt((quarter * Math.PI) / 2));
  const corners = tangents.slice(1).map((next, index) => cornerBetween(tangents[index], next));
  while (corners.length < mostCorners) {
    const worst = corners.reduce((at, { excessCm }, index) => (excessCm > corners[at].excessCm ? index : at), 0);
    if (corners[worst].excessCm <= TOLERANCE_CM) break;
    const [from, to] = tangents.slice(worst, worst + 2);
    const cut = tangentAt(corners[worst].chordRad);
    tangents.splice(worst + 1, 0, cut);
    corners.splice(worst, 1, cornerBetween(from, cut), cornerBetween(cut, to));
  }
  return corners
    .filter(({ x, y }, index) => {
      const next = corners[(index + 1) % corners.length];
      return Math.hypot(next.x - x, next.y - y) > SAME_CORNER_CM;
    })
    .map(({ x, y }) => ({ x, y }));
}

/** Where two tangents meet, how far that is beyond the chord between their points, and the chord's outward normal. */
function cornerBetween(from: Tangent, to: Tangent): Corner & { excessCm: number; chordRad: number } {
  const [north, east] = [Math.cos(from.bearingRad), Math.sin(from.bearingRad)];
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const alongCm =
    (dx * Math.cos(to.bearingRad) + dy * Math.sin(to.bearingRad)) / Math.sin(to.bearingRad - from.bearingRad);
  const turnRad = Math.atan2(-(dx * north + dy * east), dy * north - dx * east);
  return {
    x: from.x - alongCm * east,
    y: from.y + alongCm * north,
    excessCm: alongCm * Math.sin(turnRad),
    chordRad: from.bearingRad + turnRad,
  };
}
