import { expect, test } from "vitest";
import { FeedTiming } from "./feed-timing.ts";

function intervalAfter(gapsMs) {
  const timing = new FeedTiming(0);
  for (const gapMs of gapsMs) timing.sample(timing.sampledAtMs + gapMs);
  return timing.intervalMs;
}

test("a steady feed's interval is its gap, fast or slow", () => {
  expect(intervalAfter(Array(500).fill(33))).toBe(33);
  expect(intervalAfter([2000, 2000])).toBe(2000);
});

test("bursts twice a second read as half a second", () => {
  expect(intervalAfter(Array(6).fill([10, 10, 480]).flat())).toBe(480);
});

test("an outage does not make the next one look normal", () => {
  expect(intervalAfter([...Array(90).fill(33), 4000, 33])).toBe(33);
});
