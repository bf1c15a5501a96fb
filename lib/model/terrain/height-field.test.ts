import { expect, test } from "vitest";
import { readHeightMap } from "#formats/terrain/read-height-map.ts";
import { greyPng } from "#kit/scenery.ts";
import { HeightField } from "./height-field.ts";

const PLACED = { centreCm: { x: 0, y: 0 }, widthM: 20, bearingDeg: 0, lowM: -10, highM: 245 };
const CORNERS = [
  [10, 20],
  [30, 50],
];
const fieldOf = (change = {}) => new HeightField(readHeightMap(greyPng(CORNERS), "map"), { ...PLACED, ...change });

test("the top is north, heights blend between pixels, and the edge holds outside", () => {
  for (const [xCm, yCm, heightCm] of [
    [500, -500, 0],
    [500, 500, 1000],
    [-500, -500, 2000],
    [0, 0, 1750],
    [1e6, 0, 500],
    [-1e6, 1e6, 4000],
  ]) {
    expect(fieldOf().heightCm(xCm, yCm)).toBeCloseTo(heightCm);
  }
});

test("a bearing of 90 turns the top to the east, around the centre", () => {
  const field = fieldOf({ bearingDeg: 90, centreCm: { x: 100, y: 7000 } });
  expect(field.pointCm(1, 0)).toEqual({ x: expect.closeTo(-400), y: expect.closeTo(7500), z: expect.closeTo(1000) });
});

test("all 16 bits of a deep PNG count", () => {
  const rows = [
    [0, 1],
    [258, 65535],
  ];
  expect([...readHeightMap(greyPng(rows, 16), "map").levels]).toEqual(rows.flat());
  expect(() => readHeightMap(greyPng(rows, 16).subarray(0, 45), "map")).toThrow(/map: .*damaged/);
});
