import { expect, test } from "vitest";
import { idsOver, summarize } from "./deviations.ts";

const measured = { ids: Uint16Array.of(1, 2, 5, 7, 9), deviationsM: Float32Array.of(1, 4, 2, 0, 8), maxDeviationM: 2 };

test("a drone at the threshold is not past it", () => {
  expect(idsOver(measured)).toEqual([2, 9]);
});

test("the summary keeps the worst, and counts all", () => {
  const { meanM, overCount, worst } = summarize(measured, 3);
  expect([meanM, overCount, worst.map(({ id }) => id)]).toEqual([3, 2, [9, 2, 5]]);
});
