import { expect, test } from "vitest";
import { planTimeAt } from "#model/shows/clock-marks.ts";
import { PlanMarkTracker } from "./plan-mark-tracker.ts";

const SHOW = { showId: "a", name: "A", slots: [], curves: undefined };
const clock = (timeS, rate, more = {}) => ({ snapshot: SHOW, maxDeviationM: 2, timeS, rate, ...more });

test("its marks give the plan's time through a wait, a run, a jump and a stop", () => {
  const log = new PlanMarkTracker();
  const looks = [
    [0, undefined],
    [1, clock(0, 0)],
    [2, clock(0, 1)],
    [3, clock(1, 1)],
    [4, clock(30, 1)],
    [6, undefined],
  ];
  const marks = looks.flatMap(([atS, seen]) => log.observe(atS, seen) ?? []);
  expect(marks.map(({ recordingS }) => recordingS)).toEqual([1, 2, 4, 6]);
  expect([0.5, 1.5, 3.5, 5, 7].map((atS) => planTimeAt(marks, atS))).toEqual([undefined, 0, 1.5, 31, undefined]);
});

test("a show that was running already is the plan from the first frame, unless the recording is resumed", () => {
  expect(new PlanMarkTracker().observe(0.25, clock(20.25, 1))).toMatchObject({ recordingS: 0, planS: 20 });
  expect(new PlanMarkTracker(true).observe(9, clock(20, 1))).toMatchObject({ recordingS: 9, planS: 20 });
});

test("another version of the show, or another threshold, is news though the clock runs on", () => {
  const log = new PlanMarkTracker();
  const snapshot = { ...SHOW };
  log.observe(0, clock(0, 1));
  expect(log.observe(1, clock(1, 1, { snapshot })).plan.snapshot).toBe(snapshot);
  expect(log.observe(2, clock(2, 1, { snapshot, maxDeviationM: 5 })).plan.maxDeviationM).toBe(5);
});
