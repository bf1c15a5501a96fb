import { expect, test } from "vitest";
import { planTimeAt } from "#model/shows/clock-marks.ts";
import { flownPlanOf } from "./plan-marks.ts";

/** A copy such as "a2" is a version of the show "a". */
function mark(recordingS, rate, copy, maxDeviationM = 2) {
  return { recordingS, planS: 0, rate, plan: { showId: copy[0], name: copy[0], copy, maxDeviationM } };
}
const stop = (recordingS) => ({ recordingS, planS: null, rate: 0, plan: null });

test("a show that was only looked at gives way to the one that is flown, and a second flight is an omission", () => {
  const { flown, omissions } = flownPlanOf([mark(0, 0, "a"), mark(1, 1, "b"), mark(5, 1, "c")], 60);
  expect([flown.showId, ...[0.5, 3, 6].map((atS) => planTimeAt(flown.marks, atS))]).toEqual([
    ...["b", undefined, 2, undefined],
  ]);
  expect(omissions).toEqual([{ code: "otherShowCompared", params: { name: "c", timeS: "5.0" } }]);
});

test("edits before and after the flight leave nothing out", () => {
  const marks = [mark(0, 0, "a1"), mark(1, 1, "a2"), mark(9, 0, "a2"), mark(10, 0, "a3"), stop(11)];
  expect(flownPlanOf(marks, 60)).toMatchObject({ flown: { copy: "a2" }, omissions: [] });
  expect(flownPlanOf([mark(0, 0, "a1"), mark(1, 0, "a2")], 60).flown.copy).toBe("a2");
});

test("of versions that ran, the longest is the plan, and no time is compared with the wrong one", () => {
  const { flown, omissions } = flownPlanOf([mark(0, 1, "a1"), mark(4, 1, "a2"), mark(10, 1, "a1")], 13);
  expect(flown.copy).toBe("a1");
  expect([2, 7, 11].map((atS) => planTimeAt(flown.marks, atS))).toEqual([2, undefined, 1]);
  expect(omissions).toEqual([{ code: "planChanged", params: { name: "a", timeS: "4.0" } }]);
  expect(flownPlanOf([mark(0, 1, "a1"), mark(4, 1, "a2")], 60).flown.copy).toBe("a2");
});

test("the threshold is the strictest under which the plan ran", () => {
  const marks = [mark(0, 0, "a", 0.1), mark(1, 1, "a", 2), mark(2, 1, "a", 50), mark(9, 0, "a", 0.2)];
  expect(flownPlanOf(marks, 60).flown.maxDeviationM).toBe(2);
});

test("a plan of which there is no copy is an omission, until later marks replace it", () => {
  const lost = { ...mark(0, 1, "a"), plan: { showId: "a", name: "A", copy: null, maxDeviationM: 2 } };
  expect(flownPlanOf([lost], 60).omissions).toEqual([{ code: "planNotKept", params: { name: "A" } }]);
  expect(flownPlanOf([lost, stop(0)], 60)).toEqual({ flown: undefined, omissions: [] });
});
