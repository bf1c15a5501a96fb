import { expect, test } from "vitest";
import { percentiles } from "./percentiles.ts";

const spreadOf = (values: number[]) => percentiles(Float32Array.from(values), [0.05, 0.5, 0.95]);

test("a small fleet's spread does not reach to its outlier", () => {
  expect(spreadOf([90, 9, 91, Number.NaN, 92, 93])).toEqual([90, 91, 92]);
  expect(spreadOf([1, 2, 3])).toEqual([1, 2, 3]);
  expect(spreadOf(Array.from({ length: 101 }, (_, value) => value))).toEqual([5, 50, 95]);
});
