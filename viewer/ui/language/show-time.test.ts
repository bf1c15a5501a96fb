import { expect, test } from "vitest";
import { formatShowTime, rulerMarks, showTimeFromText } from "./show-time.ts";

test.each([
  [0, 0, "0:00"],
  [65.3, 2, "1:05.30"],
  [59.999, 2, "1:00.00"],
  [3665, 0, "1:01:05"],
])("%d s with %d decimals reads %s", (timeS, decimals, text) => {
  expect(formatShowTime(timeS, decimals)).toBe(text);
});

test("a ruler is marked at round times, more finely as it is zoomed in", () => {
  const labels = (startS: number, endS: number) => rulerMarks(startS, endS, 400).map(({ label }) => label);
  expect(labels(0, 120)).toEqual(["0:00", "0:30", "1:00", "1:30"]);
  expect(labels(10.2, 12)).toEqual(["0:10.0", "0:10.5", "0:11.0", "0:11.5"]);
});

test("a time is seconds or a clock's face, on a Chinese keyboard too", () => {
  expect(["75.5", "1:15.5", "１：１５。５", "1:00:02"].map(showTimeFromText)).toEqual([75.5, 75.5, 75.5, 3602]);
  for (const text of ["", "1:", "-1", "1:60", "1:2:3:4", "soon"]) expect(showTimeFromText(text)).toBeNaN();
});
