import { expect, test } from "vitest";
import { CheckScheduler } from "./check-scheduler.ts";

test("a slow check runs less often, says that it is behind, and recovers", () => {
  let [nowMs, costMs, checks, due] = [0, 0, 0, undefined];
  const after = (delayMs, task) => {
    due = { atMs: nowMs + delayMs, task };
    return () => {};
  };
  const scheduler = new CheckScheduler({ now: () => nowMs, after }, () => {
    nowMs += costMs;
    checks++;
  });
  /** Sends frames at 30 Hz to checks that each take `eachMs`, and counts the checks. */
  const feed = (forMs, eachMs) => {
    [costMs, checks] = [eachMs, 0];
    for (const endMs = nowMs + forMs; nowMs < endMs; nowMs += 33) {
      scheduler.request({ isUrgent: false });
      if (!(due?.atMs <= nowMs)) continue;
      const { task } = due;
      due = undefined;
      task();
    }
    return checks;
  };
  expect([feed(4000, 400), scheduler.isBehind]).toEqual([5, true]);
  expect(feed(5000, 2)).toBeGreaterThan(30);
  expect(scheduler.isBehind).toBe(false);
});
