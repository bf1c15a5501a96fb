import { expect, test } from "vitest";
import { AlignedScheduler } from "./aligned-scheduler.ts";

/** Its timers are all `offMs` late. */
function started(offMs = 0) {
  let [nowMs, due] = [1030, undefined];
  const wakes = [];
  const after = (delayMs, task) => {
    due = { atMs: nowMs + delayMs + offMs, task };
    return () => (due = undefined);
  };
  const runUntil = (endMs) => {
    while (due?.atMs <= endMs) {
      const { atMs, task } = due;
      [nowMs, due] = [atMs, undefined];
      wakes.push([atMs]);
      task();
    }
  };
  const noting = (name) => () => wakes.at(-1).push(name);
  return { scheduler: new AlignedScheduler({ now: () => nowMs, after }), wakes, runUntil, noting };
}

test.each([0, -1, 30])("tasks that are due together share one waking, with timers %i ms late", (offMs) => {
  const { scheduler, wakes, runUntil, noting } = started(offMs);
  scheduler.every(1000, noting("slow"));
  scheduler.every(500, noting("quick"));
  runUntil(2600);
  expect(wakes).toEqual([
    [1500 + offMs, "quick"],
    [2000 + offMs, "slow", "quick"],
    [2500 + offMs, "quick"],
  ]);
});

test("runs that a stall has missed are not made up", () => {
  const { scheduler, wakes, runUntil, noting } = started(950);
  scheduler.every(100, noting("task"));
  runUntil(2900);
  expect(wakes).toEqual([[2050, "task"]]);
});

test("a task can end all tasks, and start another", () => {
  const { scheduler, wakes, runUntil, noting } = started();
  scheduler.every(500, () => {
    scheduler.clear();
    scheduler.every(1000, noting("new"));
  });
  scheduler.every(500, noting("old"));
  runUntil(2600);
  expect(wakes).toEqual([[1500], [2000, "new"]]);
});
