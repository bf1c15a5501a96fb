import fc from "fast-check";
import { expect, test } from "vitest";
import { inverseOf, type Motion, movePositions, turnAttitudes } from "./placement.ts";

test("a bearing of 90 degrees turns north to east, and yaw with it", () => {
  const motion: Motion = { turnDeg: 90, shiftCm: [1, 2, 3] };
  const positionsCm = new Float32Array(3);
  const attitudesDeg = new Float32Array(3);
  movePositions(motion, [100, 0, 50], positionsCm);
  turnAttitudes(motion, Float32Array.of(5, -5, 300), attitudesDeg);
  expect([...positionsCm, ...attitudesDeg]).toEqual([1, 102, 53, 5, -5, 30]);
});

test("the inverse brings a position back into the show's frame", () => {
  const cm = fc.integer({ min: -100_000, max: 100_000 });
  const point = fc.tuple(cm, cm, cm);
  fc.assert(
    fc.property(fc.integer({ min: -360, max: 360 }), point, point, (turnDeg, shiftCm, ownCm) => {
      const movedCm = new Float32Array(3);
      movePositions({ turnDeg, shiftCm }, ownCm, movedCm);
      movePositions(inverseOf({ turnDeg, shiftCm }), movedCm, movedCm);
      for (const axis of [0, 1, 2]) expect(movedCm[axis]).toBeCloseTo(ownCm[axis], 1);
    }),
  );
});
