import { expect, test } from "vitest";
import { planTimeAt } from "../../../lib/shows/clock-marks.ts";
import { FlightLog } from "./flight-log.ts";

const clock = (timeS, rate, showId = "a") => ({ showId, timeS, rate });

test("its marks give the plan's time through a wait, a run, a jump and a stop", () => {
  const log = new FlightLog();
  const looks = [
    [0, undefined],
    [1, clock(0, 0)],
    [2, clock(0, 1)],
    [3, clock(1, 1)],
    [4, clock(30, 1)],
    [6, undefined],
  ];
  expect(looks.map(([atS, seen]) => log.note(atS, seen))).toEqual([false, true, true, false, true, true]);
  expect([0.5, 1.5, 3.5, 5, 7].map((atS) => planTimeAt(log.marks, atS))).toEqual([undefined, 0, 1.5, 31, undefined]);
});

test("a show that was running already is the plan from the first frame", () => {
  const log = new FlightLog();
  log.note(0.25, clock(20.25, 1));
  expect(planTimeAt(log.marks, 0)).toBe(20);
});

test("a show that was only looked at gives way to the one that is flown, and that to no other", () => {
  const log = new FlightLog();
  log.note(0, clock(0, 0, "wrong"));
  log.note(1, clock(0, 1, "flown"));
  log.note(5, clock(0, 1, "next"));
  expect([log.showId, ...[0.5, 3, 6].map((atS) => planTimeAt(log.marks, atS))]).toEqual([
    "flown",
    undefined,
    2,
    undefined,
  ]);
});
