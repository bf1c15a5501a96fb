import { expect, test } from "vitest";
import { UNPLACED } from "#model/shows/placement.ts";
import { bearingBetweenDeg, roundBearing, turned } from "./moves.ts";

test("a show turns about the pivot, and keeps its height and its GPS origin", () => {
  const origin = { latitude: 46, longitude: 7, altitudeM: 500 };
  const placed = { offsetCm: { x: 100, y: 200, z: 300 }, bearingDeg: 0, origin };
  expect(turned(placed, { x: 1000, y: 0 }, 90)).toEqual({
    offsetCm: { x: 1100, y: -800, z: 300 },
    bearingDeg: 90,
    origin,
  });
  expect(turned(UNPLACED, { x: 0, y: 0 }, -1).bearingDeg).toBe(359);
});

test("bearings run clockwise from north, and never read 360", () => {
  expect(bearingBetweenDeg({ x: 5, y: 5 }, { x: 5, y: 0 })).toBe(270);
  expect(roundBearing(359.97)).toBe(0);
});
