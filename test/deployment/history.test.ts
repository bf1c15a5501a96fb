import { expect, test } from "vitest";
import { History } from "#kit/machines/history.ts";

function historyOf(...writes) {
  const history = new History(new Map());
  for (const [value, beganMs, endedMs, isAcknowledged] of writes) {
    Object.assign(history.begin("x", value, beganMs), { endedMs, isAcknowledged });
  }
  return (value) => history.judge(new Map(value ? [["x", value]] : []), 100).length === 0;
}

test.for([
  [
    "an acknowledged write hides all before it",
    [
      ["a", 0, 1, true],
      ["b", 2, 3, true],
    ],
    ["b"],
  ],
  [
    "an acknowledged removal stays",
    [
      ["a", 0, 1, true],
      [undefined, 2, 3, true],
    ],
    [undefined],
  ],
  [
    "a failed write may have been made",
    [
      ["a", 0, 1, true],
      ["b", 2, 3, false],
    ],
    ["a", "b"],
  ],
  [
    "but not after a later one",
    [
      ["a", 0, 1, false],
      ["b", 2, 3, true],
    ],
    ["b"],
  ],
  [
    "writes that overlap have no order",
    [
      ["a", 0, 5, true],
      ["b", 2, 3, true],
    ],
    ["a", "b"],
  ],
])("the judge of three machines: %s", ([, writes, allowed]) => {
  expect([undefined, "a", "b", "never written"].filter(historyOf(...writes))).toEqual(allowed);
});
