import { expect, test } from "vitest";
import { bridged, topOf, tracePath } from "./trace.ts";

const series = (values: (number | null)[], isLowBad = false) => ({ values, stepS: 1, limit: 3, isLowBad });
const same = (value: number) => value;

test("a column of pixels shows the worst of the steps under it", () => {
  const values = [5, 1, 5, 5, 5, 9, 5, 5];
  expect(tracePath(series(values), 2, (xPx) => xPx * 4, same)).toBe("M0 5H1V9H2");
  expect(tracePath(series(values, true), 2, (xPx) => xPx * 4, same)).toBe("M0 1H1V5H2");
});

test("the line breaks where nothing was measured, and ends with the show", () => {
  expect(tracePath(series([2, null, 0]), 10, (xPx) => xPx / 2, same)).toBe("M0 2H2M4 0H6");
});

test("sparse telemetry is one line, and a dropout is a gap", () => {
  expect(bridged([null, 1, null, 2, null, null, null, 3, null], 0.5)).toEqual([
    null,
    1,
    1,
    2,
    null,
    null,
    null,
    3,
    null,
  ]);
});

test("the limit is always in the chart, and a spike does not bury it", () => {
  expect(topOf(series([0.1, null]))).toBeGreaterThan(3);
  expect(topOf(series([1, 5000]))).toBeLessThan(15);
});
