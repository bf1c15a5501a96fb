import fc from "fast-check";
import { expect, test } from "vitest";
import { movePositions } from "#model/shows/placement.ts";
import { matchSlots } from "./slot-matching.ts";
import { matchSlotsSoundly } from "./sound-matching.ts";

const gridOf = (side, spacingCm) =>
  Array.from({ length: side * side }, (_, n) => [Math.floor(n / side) * spacingCm, (n % side) * spacingCm, 0]);
const match = (slots, drones, maxDistanceCm = 500) => [
  ...matchSlots({ slotsCm: Float32Array.from(slots.flat()), dronesCm: Float32Array.from(drones.flat()), maxDistanceCm })
    .droneRows,
];

test("a grid that is off by less than its spacing is matched, despite noise and a missing drone", () => {
  const share = fc.integer({ min: -95, max: 95 });
  const property = fc.property(fc.integer({ min: 3, max: 12 }), share, share, fc.nat(), (side, north, east, seed) => {
    const slots = gridOf(side, 200);
    const missing = seed % slots.length;
    const noise = (n) => Math.sin((seed % 1000) + n * n) * 15;
    const drones = slots
      .map(([x, y], n) => [x + north * 2 + noise(n), y + east * 2 + noise(n + 500), 300 + noise(n) * 10])
      .filter((_, n) => n !== missing);
    expect(match(slots, drones)).toEqual(slots.map((_, n) => (n === missing ? -1 : n - Number(n > missing))));
  });
  fc.assert(property, { numRuns: 40 });
});

test("a spare row does not pull a grid that is on its marks", () => {
  const slots = gridOf(4, 100);
  const spares = [0, 1, 2, 3].map((n) => [-100, n * 100, 0]);
  expect(match(slots, [...slots, ...spares])).toEqual([...slots.keys()]);
});

test("a drone that is too far, and a slot that is nowhere, are left alone", () => {
  expect(
    match(
      [
        [0, 0, 0],
        [1000, 0, 0],
        [Number.NaN, 0, 0],
      ],
      [
        [1600, 0, 0],
        [10, 0, 0],
      ],
    ),
  ).toEqual([1, -1, -1]);
});

test("drones on one point each get a slot of their own", () => {
  const heap = gridOf(8, 0);
  expect(match(heap, heap).sort((a, b) => a - b)).toEqual([...heap.keys()]);
});

test.each([
  ["as it is placed", 0, 0, true],
  ["with the bearing 3° wrong", 3, 0, false],
  ["with the bearing 45° wrong", 45, 0, false],
  ["four rows off", 0, 600, false],
])("matching 337 slots %s is sound only if it fills them rightly", (_, turnDeg, shiftCm, isSound) => {
  const slotsCm = Float32Array.from(
    gridOf(19, 150)
      .slice(0, 337)
      .flatMap(([north, east]) => [north + 2000, east, 0]),
  );
  const dronesCm = new Float32Array(slotsCm.length);
  movePositions({ turnDeg, shiftCm: [shiftCm, 0, 0] }, slotsCm, dronesCm);
  const matching = matchSlotsSoundly({ slotsCm, dronesCm, maxDistanceCm: 500 });
  expect(matching.droneRows.every((drone, slot) => drone === slot)).toBe(isSound);
  expect(matching.isSound).toBe(isSound);
});
