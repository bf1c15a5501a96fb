import { expect, test } from "vitest";
import { distinguishingMarks } from "./distinct-name.ts";

/** Without a zone, a time is local. */
function marksOf(...shows: [name: string, time: string][]) {
  const named = shows.map(([name, time], index) => ({
    id: `${index}`.repeat(12),
    name,
    createdAt: time.includes("T") ? time : `2026-03-14T${time}`,
  }));
  const marks = distinguishingMarks(named);
  return named.map(({ id }) => marks.get(id));
}

test("only shows that share a name are marked, with the minute in which they were added", () => {
  expect(marksOf(["Finale", "21:05:10"], ["Opening", "21:05:10"], ["Finale", "21:06:10"])).toEqual([
    "21:05",
    undefined,
    "21:06",
  ]);
});

test("within one minute the seconds tell them apart, and within one second their ids", () => {
  expect(marksOf(["A", "21:05:10"], ["A", "21:05:11"])).toEqual(["21:05:10", "21:05:11"]);
  expect(marksOf(["A", "21:05:10"], ["A", "21:05:10.5"])).toEqual(["#0000", "#1111"]);
});

test("shows of different days are marked with the day, and with the time too if they need it", () => {
  const dayBefore: [string, string] = ["A", "2026-03-13T09:00"];
  expect(marksOf(dayBefore, ["A", "21:05"])).toEqual(["2026-03-13", "2026-03-14"]);
  expect(marksOf(dayBefore, ["A", "21:05"], ["A", "21:06"])).toEqual([
    "2026-03-13 09:00",
    "2026-03-14 21:05",
    "2026-03-14 21:06",
  ]);
});

test("names that differ only in their spaces or the width of a digit count as one", () => {
  expect(marksOf(["Act 1", "21:05"], ["Act  １", "21:06"])).toEqual(["21:05", "21:06"]);
});
