import { expect, test } from "vitest";
import { RemoteClock } from "./remote-clock.ts";

test("a clock an hour off is related by its quickest message, so a delayed one reads as old", () => {
  const clock = new RemoteClock();
  clock.observe(3_600_000, 3);
  clock.observe(3_600_100, 2100);
  expect(3_600_100 + clock.offsetMs).toBe(103);
});

test("travel time on one machine is not taken for an offset", () => {
  const clock = new RemoteClock();
  clock.observe(1000, 1004);
  expect(clock.offsetMs).toBe(0);
});

test("a lasting shift, as after a machine has slept, is adopted within a minute", () => {
  const clock = new RemoteClock();
  clock.observe(0, 0);
  for (let ms = 1000; ms <= 61_000; ms += 1000) clock.observe(ms - 500_000, ms);
  expect(clock.offsetMs).toBe(500_000);
});
