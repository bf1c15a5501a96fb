import { expect, test } from "vitest";
import { PollLimiter } from "./poll-limiter.ts";

test("an asker is answered once a second, and many askers only up to a limit", () => {
  const limiter = new PollLimiter();
  expect([0, 999, 1000].map((atMs) => limiter.admits("a", atMs))).toEqual([true, false, true]);
  limiter.count(256);
  expect([1500, 2000].map((atMs) => limiter.admits("b", atMs))).toEqual([false, true]);
});
