import { expect, test } from "vitest";
import { linearScale, linePath, type Point, withGaps } from "./chart-geometry.ts";

const x = linearScale([0, 10], [0, 100]);
const y = linearScale([0, 4], [40, 0]);
const pointsOf = (values: (number | null)[]): Point[] => values.map((value, index) => [index, value]);

test("an unknown value breaks the line, and is not drawn as zero", () => {
  expect(linePath(pointsOf([1, 2, null, 0]), x, y)).toBe("M0 30h0L10 20M30 40h0");
});

test("a stepped line holds each value until the next point", () => {
  expect(linePath(pointsOf([1, 2, null, 0, null]), x, y, true)).toBe("M0 30h0H10V20H20M30 40h0H40");
});

test("points that are far apart are not joined", () => {
  const points = [0, 1, 9].map((time): Point => [time, 1]);
  expect(linePath(withGaps(points, 3), x, y)).toBe("M0 30h0L10 30M90 30h0");
});
