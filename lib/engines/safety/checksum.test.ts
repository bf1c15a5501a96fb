import { expect, test } from "vitest";
import { keysFrom, showOf } from "#kit/curves.ts";
import { checksumOfCurves } from "./checksum.ts";

const keys = keysFrom([0, 0], [5, 100]);
const one = { droneId: 1, curves: { x: keys } };
const two = { droneId: 2, curves: { z: keys } };
const checksum = checksumOfCurves(showOf([one, two]));

test("tracks, order, colours and sections that do not play leave the checksum as it is", () => {
  const lit = { droneId: 1, curves: { x: keys, r: keys } };
  expect(checksumOfCurves(showOf([two, { ...two, droneId: 1 }], [lit]))).toBe(checksum);
  expect(checksumOfCurves(showOf([one, two]), { turnDeg: 360, shiftCm: [-0, 0, 0] })).toBe(checksum);
});

test("any change to the flight changes it", () => {
  const others = [
    { ...two, droneId: 3 },
    { ...two, curves: { y: keys } },
    { ...two, curves: { z: keysFrom([0, 0], [5, 100.01]) } },
    { ...two, curves: { z: keysFrom([0, 0, "step"], [5, 100]) } },
    { ...two, curves: { z: [{ ...keys[0], outSlope: 0 }, keys[1]] } },
  ].map((section) => checksumOfCurves(showOf([one, section])));
  const moved = checksumOfCurves(showOf([one, two]), { turnDeg: 0, shiftCm: [0, 0, 1] });
  expect(new Set([checksum, moved, ...others]).size).toBe(7);
});
