import fc from "fast-check";
import { expect, test } from "vitest";
import type { Key, KeyOperation } from "#contract/api/editing-schemas.ts";
import { editKeys } from "./edit-keys.ts";
import { keyOnCurve, slopeAt, valueAt } from "./keys.ts";

const smooth = (timeS: number, value: number, slope?: number): Key => ({
  ...{ timeS, value, interpolation: "smooth" },
  ...(slope !== undefined && { inSlope: slope, outSlope: slope }),
});
/** As an import has it: a climb that ends with a given slope, and a hover of dense keys. */
const HOVER = [
  smooth(0, 0, 0),
  smooth(9.8, 980, 100),
  smooth(10, 1000, 75),
  smooth(10.2, 1000, 0),
  smooth(20, 1000, 0),
];
const line = (...timesS: number[]): Key[] => timesS.map((timeS) => ({ timeS, value: 100 }));

function peakOf(keys: Key[]): number {
  const timesS = keys.flatMap(({ timeS }, index) =>
    Array.from({ length: 32 }, (_, step) => timeS + (((keys[index + 1]?.timeS ?? timeS) - timeS) * step) / 32),
  );
  return Math.max(...timesS.map((timeS) => valueAt("z", keys, timeS)));
}

test("lowering a hover lowers its peak by as much, and leaves the other keys alone", () => {
  const lowered = editKeys("z", HOVER, { startS: 9.8, endS: 20 }, { moveValue: -30 });
  expect(peakOf(lowered)).toBeCloseTo(peakOf(HOVER) - 30);
  expect(lowered[0]).toBe(HOVER[0]);
});

test("deleting a hover's inner keys does not let a given slope fling it up", () => {
  expect(peakOf(HOVER.toSpliced(3, 1))).toBeGreaterThan(1100);
  expect(peakOf(editKeys("z", HOVER, { startS: 10.1, endS: 19 }, { delete: true }))).toBe(1000);
});

test("an automatic slope opposite a given one stays automatic, unless it would lift the peak", () => {
  const keys = [smooth(0, 1000, 100), smooth(10, 990), smooth(11, 990), smooth(20, 0)];
  const lowered = editKeys("z", keys, { startS: 11, endS: 11 }, { moveValue: -500 });
  expect(peakOf(lowered)).toBeCloseTo(peakOf(keys));
  expect(lowered[1]).toEqual({ ...keys[1], inSlope: expect.closeTo(0) });
  expect(editKeys("z", keys, { startS: 10, endS: 20 }, { moveValue: -30 })[1]).toStrictEqual(smooth(10, 960));
});

test("no lowering, move in time or deletion makes the peak higher", () => {
  const anySlope = fc.option(fc.integer({ min: -300, max: 300 }), { nil: undefined, freq: 2 });
  const anyCurve = fc
    .uniqueArray(fc.tuple(fc.integer({ min: 1, max: 30 }), fc.nat(500), anySlope), {
      selector: ([timeS]) => timeS,
      minLength: 2,
    })
    .map((keys) => keys.map((key) => smooth(...key)).sort((a, b) => a.timeS - b.timeS));
  const anyOperation = fc.oneof<fc.Arbitrary<KeyOperation>[]>(
    fc.record({ moveValue: fc.integer({ min: -200, max: -1 }), blendS: fc.nat(10) }),
    fc.record({ moveS: fc.constantFrom(-0.9, 0.9) }),
    fc.constant({ delete: true }),
  );
  fc.assert(
    fc.property(anyCurve, fc.nat(30), fc.nat(10), anyOperation, (keys, startS, spanS, operation) => {
      const edited = editKeys("z", keys, { startS, endS: startS + spanS }, operation);
      expect(peakOf(edited)).toBeLessThanOrEqual(peakOf(keys) + 1e-6);
    }),
  );
});

test("scaling stretches the whole shape, slopes included", () => {
  const operation = { scaleTime: 2, moveS: 1, scaleValue: 0.5, aboutValue: 200 };
  const scaled = editKeys("z", HOVER, { startS: 0, endS: 20 }, operation);
  for (const timeS of [3, 9.9, 10.07, 15]) {
    expect(valueAt("z", scaled, 2 * timeS + 1)).toBeCloseTo(200 + (valueAt("z", HOVER, timeS) - 200) / 2, 6);
  }
});

test("a blend fades the change out over the keys beside the range, without a ripple between them", () => {
  const level = Array.from({ length: 41 }, (_, index) => smooth(index / 4, 1000, 0));
  const lowered = editKeys("z", level, { startS: 4, endS: 6 }, { moveValue: -30, blendS: 2 });
  expect([2, 3, 4, 6, 7, 8].map((timeS) => valueAt("z", lowered, timeS))).toEqual([1000, 985, 970, 970, 985, 1000]);
  expect(slopeAt("z", lowered, 12, 3)).toBeCloseTo(slopeAt("z", lowered, 12, 3.125), -0.5);
});

test("slopes are made flat or automatic, and a box leaves out the keys that it does not hold", () => {
  const range = { startS: 9.8, endS: 10.2, timesS: new Set([9.8, 10.2]) };
  expect(editKeys("z", HOVER, range, { slopes: "flat" }).slice(1, 3)).toEqual([smooth(9.8, 980, 0), HOVER[2]]);
  const automatic = editKeys("z", HOVER, range, { slopes: "automatic", interpolation: "step" });
  expect(automatic[1]).toStrictEqual({ timeS: 9.8, value: 980, interpolation: "step" });
});

test("a key that is added between given slopes leaves the shape as it is", () => {
  const added = HOVER.toSpliced(1, 0, keyOnCurve("z", HOVER, 4));
  for (const timeS of [2, 7]) expect(valueAt("z", added, timeS)).toBeCloseTo(valueAt("z", HOVER, timeS), 6);
});

test("a typed time finds a key that is a rounding error away, and a move adds no noise", () => {
  expect(editKeys("z", line(0.1 + 0.2), { startS: 0, endS: 0.3 }, { moveS: 0.4 })).toEqual(line(0.7));
});

test.each<[KeyOperation, RegExp]>([
  [{ moveS: 1 }, /keys at 3 s and 4 s would meet or cross/],
  [{ scaleTime: 3 }, /keys at 3 s and 4 s would meet or cross/],
  [{ moveS: -2.5 }, /key at 2 s would come before the show's start/],
  [{ moveS: 86_399 }, /key at 2 s would come after 86,400 s/],
  [{ moveValue: 156 }, /key at 2 s would leave the range of 0 to 255/],
])("%o is refused", (operation, reason) => {
  expect(() => editKeys("r", line(2, 3, 4), { startS: 2, endS: 3 }, operation)).toThrow(reason);
});
