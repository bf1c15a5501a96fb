import { expect, test } from "vitest";
import { fetchAhead, frameCountOf } from "./frame-times.ts";

test("frames cover the whole span, and rounding adds none", () => {
  expect(frameCountOf({ startS: 0.1, endS: 0.4, rateHz: 30 })).toBe(9);
  expect(frameCountOf({ startS: 0, endS: 1.01, rateHz: 25 })).toBe(26);
});

test("answers come in order, only a few are asked for ahead, and a failure waits its turn", async () => {
  const asked: number[] = [];
  const answers = fetchAhead(100, 2, async (index) => {
    asked.push(index);
    if (index >= 2) throw new Error(`No ${index}`);
    return index;
  });
  expect((await answers.next()).value).toBe(0);
  expect(asked).toEqual([0, 1, 2]);
  expect((await answers.next()).value).toBe(1);
  await expect(answers.next()).rejects.toThrow("No 2");
});
