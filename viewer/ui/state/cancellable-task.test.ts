import { expect, test } from "vitest";
import { CancellableTask } from "./cancellable-task.ts";

const untilAborted = (signal: AbortSignal) => new Promise((_, reject) => signal.addEventListener("abort", reject));

test("a task keeps its failure until it runs again", async () => {
  const task = new CancellableTask<{ name: string }>();
  await task.run({ name: "first" }, () => Promise.reject("refused"));
  expect(task.failure.value).toEqual({ name: "first", error: "refused" });
  expect(await task.run({ name: "second" }, async () => 2)).toBe(2);
  expect(task.failure.value).toBeUndefined();
});

test("a running task starts no other, and cancelling it is no failure", async () => {
  const task = new CancellableTask<{ name: string }>();
  const first = task.run({ name: "first" }, untilAborted);
  expect(await task.run({ name: "second" }, async () => 2)).toBeUndefined();
  expect(task.running.value?.name).toBe("first");
  task.running.value?.cancel.abort();
  await first;
  expect([task.running.value, task.failure.value]).toEqual([undefined, undefined]);
});
