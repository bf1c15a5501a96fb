import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { Pacer } from "./pacer.ts";

let runs;
let pacer;
beforeEach(() => {
  vi.useFakeTimers({ now: 0 });
  runs = [];
  const after = (delayMs, task) => clearTimeout.bind(null, setTimeout(task, Math.ceil(delayMs)));
  pacer = new Pacer(60, { now: Date.now, after }, () => runs.push(Date.now()));
});
afterEach(() => vi.useRealTimers());

function requestAfter(gapsMs) {
  for (const gapMs of gapsMs) {
    vi.advanceTimersByTime(gapMs);
    pacer.request();
  }
}

test("a 30 Hz feed is never delayed, even when jitter bunches two frames", () => {
  requestAfter([0, 33, 65, 2, 33]);
  expect(runs).toEqual([0, 33, 98, 100, 133]);
});

test("a faster feed is held to the rate, and its last change still goes out", () => {
  requestAfter(Array(5000).fill(2));
  vi.runAllTimers();
  expect(runs.length).toBeGreaterThanOrEqual(599);
  expect(runs.length).toBeLessThanOrEqual(603);
  expect(runs.at(-1)).toBeGreaterThanOrEqual(10_000);
});
