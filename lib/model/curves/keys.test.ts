import fc from "fast-check";
import { expect, test } from "vitest";
import { anyKeys, between, keysFrom } from "#kit/curves.ts";
import { unwrappedKeys, valueAt } from "./keys.ts";

test("a key's interpolation shapes the segment that leaves it, and values hold outside the keys", () => {
  const keys = keysFrom([1, 10], [3, 30, "step"], [5, 100, "smooth"], [9, 200]);
  const at = (timeS) => valueAt("x", keys, timeS);
  expect([-1, 0, 1, 2, 3, 4.99, 5, 6, 7, 9, 99].map(at)).toEqual([10, 10, 10, 20, 30, 30, 100, 115.625, 150, 200, 200]);
});

test("a curve without keys is 0, or 255 for an LED", () => {
  expect(["z", "yaw", "r", "brightness"].map((curve) => valueAt(curve, [], 1))).toEqual([0, 0, 255, 255]);
});

test("automatic tangents never overshoot, and never turn back", () => {
  fc.assert(
    fc.property(anyKeys("x", { hasSlopes: false }), between(0, 1), between(0, 1), (keys, a, b) => {
      for (let i = 0; i + 1 < keys.length; i++) {
        const [from, to] = [keys[i], keys[i + 1]];
        const at = (share) => valueAt("x", keys, Math.min(to.timeS, from.timeS + share * (to.timeS - from.timeS)));
        const path = [from.value, at(Math.min(a, b)), at(Math.max(a, b)), to.value];
        const direction = to.value < from.value ? -1 : 1;
        for (let j = 1; j < 4; j++) expect((path[j] - path[j - 1]) * direction).toBeGreaterThan(-1e-9);
      }
    }),
    { numRuns: 500 },
  );
});

test("a smooth curve passes through a key without a jolt", () => {
  const keys = keysFrom([0, 0, "smooth"], [1, 100, "smooth"], [5, 300]);
  const before = (100 - valueAt("x", keys, 1 - 1e-6)) / 1e-6;
  expect(before).toBeGreaterThan(50);
  expect((valueAt("x", keys, 1 + 1e-6) - 100) / 1e-6).toBeCloseTo(before, 2);
});

test("given slopes are in units a second, and may overshoot anything but an LED's range", () => {
  const keys = [
    { timeS: 0, value: 0, interpolation: "smooth", outSlope: 400 },
    { timeS: 4, value: 0, inSlope: -400 },
  ];
  expect([1, 2].map((timeS) => valueAt("z", keys, timeS))).toEqual([300, 400]);
  expect(valueAt("r", keys, 2)).toBe(255);
});

test("angles turn the short way, and can be drawn unbroken", () => {
  const keys = keysFrom([0, 350], [4, 30], [8, 10]);
  expect([0.5, 2].map((timeS) => valueAt("yaw", keys, timeS))).toEqual([355, 10]);
  expect(valueAt("roll", keysFrom([0, 170], [4, -170]), 3)).toBe(-175);
  expect([2, 6].map((timeS) => valueAt("yaw", unwrappedKeys("yaw", keys), timeS, { isUnwrapped: true }))).toEqual([
    370, 380,
  ]);
});
