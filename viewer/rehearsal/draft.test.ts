import { expect, test } from "vitest";
import { conditions } from "../../lib/api/simulator-schemas.ts";
import { STILL_AIR } from "../../lib/simulation/conditions.ts";
import { QUANTITIES, RANGES, readDraft, showTimeFromText } from "./draft.ts";

test("what is typed lies over the simulator's conditions, unless it is no number", () => {
  expect(readDraft({ windMps: "８。５", gustMps: "", airframe: "light" }, STILL_AIR)).toEqual({
    conditions: { ...STILL_AIR, windMps: 8.5, airframe: "light" },
    faults: ["gustMps"],
  });
});

test.each(QUANTITIES)("the form takes just what the gateway takes for %s", (quantity) => {
  for (const value of RANGES[quantity].flatMap((end) => [end - 1, end - 0.5, end, end + 0.5, end + 1])) {
    const isTaken = conditions.safeParse({ ...STILL_AIR, [quantity]: value }).success;
    expect(readDraft({ [quantity]: `${value}` }, STILL_AIR).faults).toEqual(isTaken ? [] : [quantity]);
  }
});

test("a show time is seconds, or as the clock shows it", () => {
  expect(["65.5", "1:05.5", "1：00：01"].map(showTimeFromText)).toEqual([65.5, 65.5, 3601]);
  expect(["", "-1", "1:", "1:75", "soon"].map(showTimeFromText)).toEqual(Array(5).fill(NaN));
});
