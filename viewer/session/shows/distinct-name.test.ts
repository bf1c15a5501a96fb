import { expect, test } from "vitest";
import { distinguishingMarks } from "./distinct-name.ts";

/** Without a zone, a time is local. */
function marksOf(...shows: [name: string, time: string][]) {
  const named = shows.map(([name, time], index) => ({
    id: `${index}`.repeat(12),
    name,
    createdAt: `2026-03-14T${time}`,
  }));
  const marks = distinguishingMarks(named);
  return named.map(({ id }) => marks.get(id));
}

test("only shows that share a name are marked, with the minute in which they were added", () => {
  expect(marksOf(["Finale", "21:05:10"], ["Opening", "21:05:10"], ["Finale", "21:06:10"])).toEqual([
    "2026-03-14 21:05",
    undefined,
    "2026-03-14 21:06",
  ]);
});

test("within one minute the seconds tell them apart, and within one second their ids", () => {
  expect(marksOf(["A", "21:05:10"], ["A", "21:05:11"])).toEqual(["2026-03-14 21:05:10", "2026-03-14 21:05:11"]);
  expect(marksOf(["A", "21:05:10"], ["A", "21:05:10.5"])).toEqual([
    "2026-03-14 21:05, 00000000",
    "2026-03-14 21:05, 11111111",
  ]);
});

test("names that differ only in their spaces or the width of a digit count as one", () => {
  expect(marksOf(["Act 1", "21:05"], ["Act  １", "21:06"])).toEqual(["2026-03-14 21:05", "2026-03-14 21:06"]);
});
