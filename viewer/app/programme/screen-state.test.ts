import { expect, test } from "vitest";
import { screenStateOf } from "./screen-state.ts";

const feedAt = (sampledAtMs: number) => ({ mode: "live" as const, sampledAtMs, intervalMs: 33 });
const HEALTHY = {
  ...{ source: "fleet" as const, feeds: [feedAt(9750)], nowMs: 10_000 },
  ...{ isConnected: true, isHidden: false, canDraw: true },
};

test.each([
  ["fresh data", {}, "showing"],
  ["old data", { feeds: [feedAt(9000)] }, "stale"],
  ["one silent sender of two", { feeds: [feedAt(5000), feedAt(9990)] }, "showing"],
  ["no frame at all", { feeds: undefined }, "stale"],
  ["a stage that nobody has sent to", { feeds: [] }, "empty"],
  ["a stopped clock", { source: "plan" as const, feeds: [] }, "noPlan"],
  ["a silent sequencer", { source: "plan" as const, feeds: [feedAt(9000)] }, "stale"],
  ["a lost connection", { isConnected: false }, "disconnected"],
  ["a hidden page, which gets no frames", { isHidden: true, feeds: [feedAt(0)] }, "hidden"],
  ["lost graphics, whatever else is wrong", { canDraw: false, isConnected: false }, "noGraphics"],
])("with %s", (_, change, state) => {
  expect(screenStateOf({ ...HEALTHY, ...change })).toBe(state);
});
