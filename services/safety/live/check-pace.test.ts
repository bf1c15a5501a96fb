import { expect, test } from "vitest";
import { CheckPace } from "./check-pace.ts";

/** `feed` sends frames at 30 Hz to checks that each take `costMs`, and returns whether each check was a glance. */
function paced(drones) {
  let [nowMs, costMs, glances, due] = [0, 0, [], undefined];
  const after = (delayMs, task) => {
    due = { atMs: nowMs + delayMs, task };
    return () => {};
  };
  const pace = new CheckPace({ now: () => nowMs, after }, (isGlance) => {
    nowMs += costMs;
    glances.push(isGlance);
    return { drones, isWhole: true };
  });
  const feed = (forMs, eachMs) => {
    [costMs, glances] = [eachMs, []];
    for (const endMs = nowMs + forMs; nowMs < endMs; nowMs += 33) {
      pace.request({ isUrgent: false });
      if (!(due?.atMs <= nowMs)) continue;
      const { task } = due;
      due = undefined;
      task();
    }
    return glances;
  };
  return { pace, feed };
}

test("a slow check runs less often, says that it is behind, and recovers", () => {
  const { pace, feed } = paced(1000);
  expect([feed(4000, 400), pace.isBehind]).toEqual([Array(5).fill(false), true]);
  feed(5000, 2);
  expect(pace.isBehind).toBe(false);
});

test("checks of a swarm that is too much for them only glance, say so, and sweep again once they can", () => {
  const { pace, feed } = paced(65_536);
  expect([feed(1000, 90).includes(true), pace.isBehind]).toEqual([false, false]);
  expect([feed(4000, 400), pace.isBehind]).toEqual([[false, true, true], true]);
  expect([feed(3000, 150).includes(false), pace.isBehind]).toEqual([false, true]);
  expect([feed(5000, 30).slice(0, 2), pace.isBehind]).toEqual([[true, false], false]);
});
