import { expect, test } from "vitest";
import { chartTop, pointsOf, TrafficHistory } from "./history.ts";

test("the chart forgets what is older than two minutes, and breaks its line where no status came", () => {
  const history = new TrafficHistory();
  for (const timeMs of [0, 60_000, 61_200, 180_000])
    history.add(timeMs, { packetsPerSecond: 50, recentLossPercent: 0 });
  expect(pointsOf(history.samples.value, "packetsPerSecond").join(" ")).toBe("60000,50 61200,50 180000, 180000,50");
});

test("unknown loss is not drawn as none", () => {
  const history = new TrafficHistory();
  for (const recentLossPercent of [1, null, 2]) history.add(0, { packetsPerSecond: 50, recentLossPercent });
  expect(pointsOf(history.samples.value, "recentLossPercent").map(([, loss]) => loss)).toEqual([1, null, 2]);
});

test("the chart's top is a round figure that holds the highest value", () => {
  expect([0, 1.1, 100, 101, 7000].map(chartTop)).toEqual([1, 2, 100, 200, 10_000]);
});
