import { expect, test } from "vitest";
import { mismatchOf } from "./clock-comparison.ts";

const fleet = (timeS, less = 0, more = less) => ({ timeS, atMs: 0, isRunning: true, doubtS: { less, more } });
const desk = (timeS, isRunning = true) => ({ timeS, atMs: 0, isRunning, periodS: 86_400 });
const USUAL = { startS: 3600, durationS: 300, toleranceS: 0.5, wasMismatched: false };

test.each([
  ["in step", { fleet: fleet(10), timecode: desk(3610.4) }, undefined],
  ["the fleet is ahead", { fleet: fleet(10), timecode: desk(3609) }, 1],
  ["it is behind in the countdown", { fleet: fleet(-600), timecode: desk(3003) }, -3],
  ["whole seconds explain it", { fleet: fleet(10, 0.5), timecode: desk(3609.1) }, undefined],
  ["a countdown's rounding explains it", { fleet: fleet(-60, 0, 1), timecode: desk(3541.2) }, undefined],
  ["it is only just back within", { fleet: fleet(10), timecode: desk(3610.45), wasMismatched: true }, -0.45],
  ["the fleet is silent", { timecode: desk(3700) }, undefined],
  ["the desk is silent", { fleet: fleet(10) }, undefined],
  ["the desk is parked until the start", { fleet: fleet(-60), timecode: desk(3600, false) }, undefined],
  ["it stays parked after the start", { fleet: fleet(5), timecode: desk(3600, false) }, 5.1],
  ["the show is over", { fleet: fleet(400), timecode: desk(7200) }, undefined],
  ["across midnight", { fleet: fleet(20), timecode: desk(10), startS: 86_390 }, undefined],
  ["in step with some whole hour", { fleet: fleet(-600), timecode: desk(35_400), startS: undefined }, undefined],
  ["in step with 21:30", { fleet: fleet(10), timecode: desk(77_410), startS: undefined }, undefined],
  ["a minute behind 21:45", { fleet: fleet(10), timecode: desk(78_370), startS: undefined }, -60],
  ["out of step with every round time", { fleet: fleet(-600), timecode: desk(85_804), startS: undefined }, -4],
])("%s", (_, clocks, aheadS) => {
  expect(mismatchOf({ ...USUAL, ...clocks }, 100)?.aheadS).toEqual(aheadS && expect.closeTo(aheadS));
});
