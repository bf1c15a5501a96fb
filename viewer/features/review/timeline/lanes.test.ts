import { expect, test } from "vitest";
import { lanesOf, markNear, pathsOf } from "./lanes.ts";
import { showTicks } from "./rulers.ts";

test("among thousands of messages, the one error is drawn and is what a click finds", () => {
  const events = Array.from({ length: 10_000 }, (_, at) => ({ timeS: at / 10, kind: "message", severity: "info" }));
  events[5003].severity = "critical";
  const { messages } = lanesOf(events, [], []);
  const strokes = pathsOf(messages, (timeS) => timeS / 2, 500).map((path) => path.split("M").length - 1);
  expect(strokes).toEqual([500, 0, 1]);
  expect(markNear(messages, 498, 5)).toMatchObject({ mark: { timeS: 500.3 }, others: 99 });
});

test("the ruler has show time only where the plan's clock ran", () => {
  const marks = [
    { recordingS: 33, planS: 0, rate: 1 },
    { recordingS: 58, planS: null, rate: 0 },
  ];
  expect(showTicks(marks, { startS: 0, endS: 100, widthPx: 800 })).toEqual([
    { timeS: 33, label: "0:00" },
    { timeS: 43, label: "0:10" },
    { timeS: 53, label: "0:20" },
  ]);
});
