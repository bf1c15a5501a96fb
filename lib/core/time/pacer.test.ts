import { afterEach, expect, test, vi } from "vitest";
import { Pacer } from "./pacer.ts";

afterEach(() => vi.useRealTimers());

/** The times at which a 60 Hz pacer runs its task, if it is asked after each of these gaps. */
function runsAfter(gapsMs) {
  vi.useFakeTimers({ now: 0 });
  const runs = [];
  const after = (delayMs, task) => clearTimeout.bind(null, setTimeout(task, Math.ceil(delayMs)));
  const pacer = new Pacer(60, { now: Date.now, after }, () => runs.push(Date.now()));
  for (const gapMs of gapsMs) {
    vi.advanceTimersByTime(gapMs);
    pacer.request();
  }
  vi.runAllTimers();
  return runs;
}

test("a 30 Hz feed is never delayed, even when jitter bunches two frames", () => {
  expect(runsAfter([0, 33, 65, 2, 33])).toEqual([0, 33, 98, 100, 133]);
});

test("a faster feed is held to the rate, and its last change still goes out", () => {
  const runs = runsAfter(Array(5000).fill(2));
  expect(runs.length).toBeGreaterThanOrEqual(599);
  expect(runs.length).toBeLessThanOrEqual(603);
  expect(runs.at(-1)).toBeGreaterThanOrEqual(10_000);
});
