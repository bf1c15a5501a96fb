import { expect, test } from "vitest";
import { GapTally, lacksFrames } from "./gaps.ts";

test("a gap of an unknown cause says so, and counts as missing frames", () => {
  const [tally, gap] = [new GapTally(), { cause: 99, frames: 3 }];
  tally.add(gap, 1.5);
  expect(tally.warnings().map(({ detail }) => detail)).toEqual([
    "Frames are missing (3) in a gap at 1.50 s: the cause is unknown.",
  ]);
  expect(lacksFrames(gap)).toBe(true);
});
