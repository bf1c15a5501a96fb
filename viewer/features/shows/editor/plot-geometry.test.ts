import { expect, test } from "vitest";
import { nearestKey, PlotFrame, pathOfKeys, pathOfTrace, placesOfKeys, rangeOf, traceCurve } from "./plot-geometry.ts";

const time = { low: 0, high: 10 };
const frame = new PlotFrame(time, { low: 0, high: 1000 }, { widthPx: 100, heightPx: 120 });
const keysOf = (...pairs: number[][]) => pairs.map(([timeS, value]) => ({ timeS, value }));

test("a spike narrower than a pixel is drawn, and the axis makes room for it", () => {
  const trace = traceCurve("z", keysOf([5.01, 0], [5.02, 9000], [5.03, 0]), time, 100);
  expect(rangeOf("z", trace, time)).toEqual({ low: 0, high: 9000 });
});

test("a yaw that turns through north leaves the plot instead of sweeping across it", () => {
  const keys = keysOf([0, -10], [10, 10]);
  const trace = traceCurve("yaw", keys, time, 100);
  expect(trace.filter(({ value }) => value > 10.001 && value < 349.999)).toEqual([]);
  expect(pathOfTrace("yaw", trace, frame).match(/M/g)).toHaveLength(2);
  expect(placesOfKeys("yaw", keys)).toEqual(keysOf([0, 350], [10, 10]));
});

test("thousands of keys are drawn as no more than can be told apart, yet each can be picked", () => {
  const keys = Array.from({ length: 10_000 }, (_, index) => ({ timeS: index / 1000, value: 500 }));
  expect(pathOfKeys(keys, frame).match(/M/g)?.length).toBeLessThan(40);
  expect(nearestKey(keys, frame, 43.21, 62, 9)).toBe(keys[4321]);
  expect(nearestKey(keys, frame, 43.21, 80, 9)).toBeUndefined();
});

test("the value axis is marked at round values", () => {
  expect(frame.ticks()).toEqual([0, 500, 1000]);
});
