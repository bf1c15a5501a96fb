import { expect, test } from "vitest";
import { conditions } from "#contract/api/simulator-schemas.ts";
import { CONDITION_RANGES, STILL_AIR } from "#contract/limits/simulation-conditions.ts";
import { QUANTITIES, readDraft } from "./draft.ts";

test("what is typed lies over the simulator's conditions, unless it is no number", () => {
  expect(readDraft({ windMps: "８。５", gustMps: "", airframe: "light" }, STILL_AIR)).toEqual({
    conditions: { ...STILL_AIR, windMps: 8.5, airframe: "light" },
    faults: ["gustMps"],
  });
});

test.each(QUANTITIES)("the form takes just what the gateway takes for %s", (quantity) => {
  for (const value of CONDITION_RANGES[quantity].flatMap((end) => [end - 1, end - 0.5, end, end + 0.5, end + 1])) {
    const isTaken = conditions.safeParse({ ...STILL_AIR, [quantity]: value }).success;
    expect(readDraft({ [quantity]: `${value}` }, STILL_AIR).faults).toEqual(isTaken ? [] : [quantity]);
  }
});
