import { expect, test } from "vitest";
import { HeightField } from "#model/terrain/height-field.ts";
import { packHeightMap, unpackHeightMap } from "#model/terrain/height-map.ts";
import { quantiseHeights } from "#model/terrain/quantise-heights.ts";
import { readHeightMap } from "./read-height-map.ts";
import { writeHeightMap } from "./write-height-map.ts";

test("sampled heights and their gaps survive the PNG and the stored form", () => {
  const heightsM = Float32Array.of(NaN, 410, 420, 430, 440.25, 450, 460, 470, 480);
  const { map, lowM, highM } = quantiseHeights(heightsM);
  const stored = unpackHeightMap(packHeightMap(readHeightMap(writeHeightMap(map), "heights.png")));
  expect(stored).toEqual(map);
  const field = new HeightField(stored, { centreCm: { x: 0, y: 0 }, widthM: 30, bearingDeg: 0, lowM, highM });
  expect([field.heightCm(0, 0), field.heightCm(1000, -1000)].map(Math.round)).toEqual([44_025, 41_000]);
  expect([field.knows(500, -500), field.knows(-500, 500), field.knows(-1600, 0)]).toEqual([false, true, false]);
  expect(quantiseHeights(new Float32Array(4).fill(NaN))).toBeUndefined();
});
