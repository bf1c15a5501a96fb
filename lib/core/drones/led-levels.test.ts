import { expect, test } from "vitest";
import { cssColorOfLed, levelFromSrgb, srgbFromLevel } from "./led-levels.ts";

test("levels 255, 55, 0 are orange on a screen, and 13 is a 25% grey", () => {
  expect([cssColorOfLed(255, 55, 0), cssColorOfLed(13, 13, 13)]).toEqual(["#ff8000", "#404040"]);
});

test("a level that is dimmed to less than 1 is still seen", () => {
  expect([0, 0.4, 1].map(srgbFromLevel)).toEqual([0, 5, 13]);
});

test("the screen's byte for a level leads back to it, or to its neighbour where they share one", () => {
  for (let level = 0; level <= 255; level++) {
    expect(Math.abs(levelFromSrgb(srgbFromLevel(level)) - level)).toBeLessThanOrEqual(level < 70 ? 0 : 1);
  }
});
