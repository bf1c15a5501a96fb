import { expect, test } from "vitest";
import { peakBetween, peaksOf } from "./peaks.ts";

test("a click in either channel is found at its time, however wide or narrow the pixel", () => {
  const [left, right] = [new Float32Array(16_000), new Float32Array(16_000)];
  left[4010] = 0.25;
  right[12_010] = -0.5;
  const peaks = peaksOf([left, right], 8000);
  expect(peakBetween(peaks, 0.501, 0.5011)).toBe(0.5);
  expect(peakBetween(peaks, 0.6, 1.4)).toBe(0);
  expect(peakBetween(peaks, -5, 5)).toBe(1);
  expect([peakBetween(peaks, -2, -1), peakBetween(peaks, 3, 4)]).toEqual([0, 0]);
});
