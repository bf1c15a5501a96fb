import { expect, test } from "vitest";
import { bridged, type Series, topOf, worstByPixel } from "./trace.ts";

const series = (values: (number | null)[], isLowBad = false) => ({ values, stepS: 1, limit: 3, isLowBad });
const traced = (of: Series, widthPx: number, sPerPx: number) =>
  worstByPixel(of, widthPx, (xPx) => xPx * sPerPx).join(" ");

test("a column of pixels shows the worst of the steps under it", () => {
  const values = [5, 1, 5, 5, 5, 9, 5, 5];
  expect(traced(series(values), 2, 4)).toBe("0,5 1,9 2,");
  expect(traced(series(values, true), 2, 4)).toBe("0,1 1,5 2,");
});

test("the line breaks where nothing was measured, and ends with the show", () => {
  expect(traced(series([2, null, 0]), 10, 0.5)).toBe("0,2 2, 4,0 6,");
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
