import { expect, test } from "vitest";
import { chartPath, chartTop, TrafficHistory } from "./history.ts";

test("the chart forgets what is older than two minutes, and breaks its line where no status came", () => {
  const history = new TrafficHistory();
  for (const timeMs of [0, 60_000, 61_200, 180_000])
    history.add(timeMs, { packetsPerSecond: 50, recentLossPercent: 0 });
  expect(chartPath(history.samples.value, "packetsPerSecond", 200, 180_000)).toBe("M0.0 75.0L1.0 75.0M100.0 75.0");
});

test("unknown loss is not drawn as none", () => {
  const history = new TrafficHistory();
  for (const recentLossPercent of [1, null, 2]) history.add(0, { packetsPerSecond: 50, recentLossPercent });
  expect(chartPath(history.samples.value, "recentLossPercent", 2, 0)).toBe("M100.0 50.0M100.0 0.0");
});

test("the chart's top is a round figure that holds the highest value", () => {
  expect([0, 1.1, 100, 101, 7000].map(chartTop)).toEqual([1, 2, 100, 200, 10_000]);
});
