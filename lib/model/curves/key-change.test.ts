import fc from "fast-check";
import { expect, test } from "vitest";
import { applyChange, changeBetween, composeChanges, fits, inverseOf, shiftBetweenNeighbours } from "./key-change.ts";

const anyKey = fc.record({ timeS: fc.nat(12), value: fc.nat(5) });
const anyCurve = fc
  .uniqueArray(anyKey, { selector: (key) => key.timeS, minLength: 1 })
  .map((keys) => keys.toSorted((a, b) => a.timeS - b.timeS));

test("the inverse of a change restores the curve, even a key that was landed on", () => {
  fc.assert(
    fc.property(anyCurve, fc.nat(), anyKey, (keys, pick, to) => {
      const change = { before: [keys[pick % keys.length]], after: [to] };
      const changed = applyChange(keys, change);
      const inverse = inverseOf(keys, change);
      expect(changed).toContainEqual(to);
      expect(fits(changed, inverse)).toBe(true);
      expect(applyChange(changed, inverse)).toEqual(keys);
    }),
  );
});

test("the change between two curves makes the second, and names no key that they share", () => {
  fc.assert(
    fc.property(anyCurve, anyCurve, (before, after) => {
      const change = changeBetween(before, after);
      expect(applyChange(before, change)).toEqual(after);
      for (const key of change.before) expect(after).not.toContainEqual(key);
    }),
  );
});

test("the moves of a drag compose into one change, and never pass or swallow a neighbour", () => {
  fc.assert(
    fc.property(anyCurve, fc.nat(), fc.array(anyKey, { minLength: 1 }), (keys, pick, moves) => {
      const index = pick % keys.length;
      const key = keys[index];
      const stops = moves.map(({ timeS, value }) => ({
        timeS: key.timeS + shiftBetweenNeighbours(keys, key, key, timeS - 1 - key.timeS),
        value,
      }));
      const changes = stops.map((to, step) => ({ before: [stops[step - 1] ?? keys[index]], after: [to] }));
      const whole = changes.reduce(composeChanges);
      expect(whole.before).toEqual([keys[index]]);
      expect(applyChange(keys, whole)).toEqual(keys.with(index, stops[stops.length - 1]));
      expect(whole.after[0].timeS).toBeGreaterThanOrEqual(0);
    }),
  );
});

test("a change fits a curve only while its own keys are untouched", () => {
  const change = {
    before: [{ timeS: 1, value: 5, interpolation: "linear" as const }],
    after: [{ timeS: 2, value: 5 }],
  };
  const at = (timeS: number, value = 5) => ({ timeS, value });
  expect(fits([at(1), at(9)], change)).toBe(true);
  expect(fits([at(1, 6)], change)).toBe(false);
  expect(fits([{ ...at(1), interpolation: "step" }], change)).toBe(false);
  expect(fits([at(1), at(2)], change)).toBe(false);
  expect(fits([], change)).toBe(false);
});
