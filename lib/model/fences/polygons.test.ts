import fc from "fast-check";
import { expect, test } from "vitest";
import { Outline } from "./outline.ts";
import { polygonAround, polygonDistanceCm } from "./polygons.ts";

const box = (south: number, west: number, north: number, east: number) => [
  { x: south, y: west },
  { x: south, y: east },
  { x: north, y: east },
  { x: north, y: west },
];

test.each([
  ["corner to corner", box(40, 50, 60, 60), 50],
  ["side to corner", box(15, 2, 20, 3), 5],
  ["inside", box(2, 2, 3, 3), 0],
  ["around", box(-5, -5, 20, 20), 0],
  ["across, with no corner inside", box(4, -5, 5, 20), 0],
])("the distance between polygons: %s", (_, other, distanceCm) => {
  expect(polygonDistanceCm(box(0, 0, 10, 10), other)).toBeCloseTo(distanceCm, 9);
});

test("a polygon around points never cuts into the margin, however few corners it may have", () => {
  const coordinate = fc.integer({ min: -30_000, max: 30_000 });
  const points = fc.array(fc.record({ x: coordinate, y: coordinate }), { minLength: 1, maxLength: 30 });
  const margin = fc.integer({ min: 1, max: 20_000 });
  fc.assert(
    fc.property(points, margin, fc.constantFrom(4, 32, 256), (pointsCm, marginCm, mostCorners) => {
      const polygon = polygonAround(pointsCm, marginCm, mostCorners);
      const outline = new Outline(polygon);
      const nearestCm = Math.min(...pointsCm.map(({ x, y }) => -outline.signedDistanceCm(x, y)));
      expect(nearestCm).toBeCloseTo(marginCm, 1);
      expect(polygon.length).toBeLessThanOrEqual(mostCorners);
    }),
  );
});

test("it hugs a long, slanting flight", () => {
  const line = [0, 1].map((end) => ({ x: end * 70_000, y: end * 31_000 }));
  const outline = new Outline(line);
  for (const { x, y } of polygonAround(line, 2000)) expect(Math.abs(outline.signedDistanceCm(x, y))).toBeLessThan(2003);
});
