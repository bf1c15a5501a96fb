import { expect, test } from "vitest";
import { Seats } from "./seats.ts";

test("tasks beyond the seats wait in order, and one that gives up leaves at once", async () => {
  const seats = new Seats(1);
  const { signal } = new AbortController();
  const started = [];
  let fail;
  const first = seats.take(signal, () => new Promise((_, reject) => (fail = reject)));
  const impatient = new AbortController();
  const second = seats.take(impatient.signal, async () => started.push(2));
  const rest = [3, 4].map((task) => seats.take(signal, async () => started.push(task)));

  impatient.abort(new Error("gave up"));
  await expect(second).rejects.toThrow("gave up");
  expect(started).toEqual([]);
  fail(new Error("failed"));
  await expect(first).rejects.toThrow("failed");
  await Promise.all(rest);
  await seats.take(signal, async () => started.push(5));
  expect(started).toEqual([3, 4, 5]);
});
