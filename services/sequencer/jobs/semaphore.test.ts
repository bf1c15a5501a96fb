import { expect, test } from "vitest";
import { Semaphore } from "./semaphore.ts";

test("tasks beyond the semaphore wait in order, and one that gives up leaves at once", async () => {
  const semaphore = new Semaphore(1);
  const { signal } = new AbortController();
  const started = [];
  let fail;
  const first = semaphore.take(signal, () => new Promise((_, reject) => (fail = reject)));
  const impatient = new AbortController();
  const second = semaphore.take(impatient.signal, async () => started.push(2));
  const rest = [3, 4].map((task) => semaphore.take(signal, async () => started.push(task)));

  impatient.abort(new Error("gave up"));
  await expect(second).rejects.toThrow("gave up");
  expect(started).toEqual([]);
  fail(new Error("failed"));
  await expect(first).rejects.toThrow("failed");
  await Promise.all(rest);
  await semaphore.take(signal, async () => started.push(5));
  expect(started).toEqual([3, 4, 5]);
});
