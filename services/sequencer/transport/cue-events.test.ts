import { expect, test } from "vitest";
import { cuesPassed } from "./cue-events.ts";

const CUES = [0, 4, 10].map((timeS) => ({ timeS, name: `${timeS}` }));
const at = (timeS, more = {}) => ({ state: "playing", timeS, durationS: 10, loop: null, ...more });
const passed = (from, to) => cuesPassed(CUES, from, to).map(({ timeS }) => timeS);

test("a cue is passed once, also at the start, at the end and round a loop", () => {
  expect([passed(at(0), at(4)), passed(at(4), at(5))]).toEqual([[0], [4]]);
  expect(passed(at(9), at(10, { state: "paused" }))).toEqual([10]);
  expect(passed(at(3.9), at(0.1, { loop: { startS: 0, endS: 5 } }))).toEqual([4, 0]);
});
