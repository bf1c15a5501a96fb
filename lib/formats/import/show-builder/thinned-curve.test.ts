import fc from "fast-check";
import { expect, test } from "vitest";
import { CURVES } from "#contract/limits/show-limits.ts";
import { valueAt } from "#model/curves/keys.ts";
import { addThinnedCurve } from "./thinned-curve.ts";

function thinned(curve, values) {
  const keys = [];
  const addKey = (_curve, timeS, value) => void keys.push({ timeS, value });
  addThinnedCurve({ addKey }, CURVES.indexOf(curve), [...values.keys()], values);
  return keys;
}

test("a straight run keeps only its ends", () => {
  expect(thinned("x", [0, 10, 20, 30, 30, 30]).map(({ timeS }) => timeS)).toEqual([0, 3, 5]);
});

test("the curve passes within a millimetre of every sample", () => {
  fc.assert(
    fc.property(fc.array(fc.integer({ min: -30, max: 30 }), { minLength: 1, size: "medium" }), (steps) => {
      let sum = 0;
      const values = steps.map((step) => {
        sum += step / 100;
        return sum;
      });
      const keys = thinned("x", values);
      for (const [timeS, value] of values.entries()) {
        expect(Math.abs(valueAt("x", keys, timeS) - value)).toBeLessThan(0.1001);
      }
    }),
  );
});

test("a whole turn is not taken the short way", () => {
  expect(valueAt("yaw", thinned("yaw", [0, 360]), 0.25)).toBeCloseTo(90);
});
