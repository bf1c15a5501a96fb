import { expect, test } from "vitest";
import { Metronome } from "./aligned-scheduler.ts";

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
  return { metronome: new Metronome({ now: () => nowMs, after }), wakes, runUntil, noting };
}

test.each([0, -1, 30])("tasks that are due together share one waking, with timers %i ms late", (offMs) => {
  const { metronome, wakes, runUntil, noting } = started(offMs);
  metronome.every(1000, noting("slow"));
  metronome.every(500, noting("quick"));
  runUntil(2600);
  expect(wakes).toEqual([
    [1500 + offMs, "quick"],
    [2000 + offMs, "slow", "quick"],
    [2500 + offMs, "quick"],
  ]);
});

test("runs that a stall has missed are not made up", () => {
  const { metronome, wakes, runUntil, noting } = started(950);
  metronome.every(100, noting("task"));
  runUntil(2900);
  expect(wakes).toEqual([[2050, "task"]]);
});

test("a task can end all tasks, and start another", () => {
  const { metronome, wakes, runUntil, noting } = started();
  metronome.every(500, () => {
    metronome.clear();
    metronome.every(1000, noting("new"));
  });
  metronome.every(500, noting("old"));
  runUntil(2600);
  expect(wakes).toEqual([[1500], [2000, "new"]]);
});
