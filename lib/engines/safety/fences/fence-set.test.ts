import fc from "fast-check";
import { expect, test } from "vitest";
import { Outline } from "#model/fences/outline.ts";
import { FenceSet, SWEEP_TOLERANCE_CM } from "./fence-set.ts";

const fenceOf = (kind, corners, floorM = null, ceilingM = null) => ({
  ...{ name: "", kind, floorM, ceilingM },
  pointsCm: corners.map(([x, y]) => ({ x, y })),
});
const box = (x0, y0, x1, y1) => [
  [x0, y0],
  [x1, y0],
  [x1, y1],
  [x0, y1],
];
const anyCm = fc.integer({ min: -50, max: 50 }).map((step) => step * 10);
const anyCorners = (maxLength) => fc.array(fc.tuple(anyCm, anyCm), { minLength: 3, maxLength, size: "max" });

test("a keep-in has walls, a floor and a ceiling, and its boundary is legal", () => {
  const ell = [
    [0, 0],
    [1000, 0],
    [1000, 400],
    [400, 400],
    [400, 1000],
    [0, 1000],
  ];
  const fences = new FenceSet([fenceOf("keepIn", ell, 0, 20)]);
  const points = [
    [200, 200, 500],
    [700, 600, 500],
    [200, 200, 0],
    [200, 200, 2050],
    [-30, 200, 2040],
    [400, 700, 9],
  ];
  expect(points.map((point) => fences.clearanceCm(...point))).toEqual([200, -200, 0, -50, -50, 0]);
  expect(fences.sweep(100, 100, 0, 900, 100, 0)).toBeNull();
  expect(fences.sweep(900, 300, 500, 300, 900, 500)).toEqual({ depthCm: 200, fraction: 0.5, fence: 0 });
});

test("one keep-in is enough, and every keep-out counts", () => {
  const fences = new FenceSet([
    fenceOf("keepIn", box(0, 0, 1000, 1000)),
    fenceOf("keepOut", box(1400, 400, 1600, 600), null, 5),
    fenceOf("keepIn", box(1000, 0, 2000, 1000)),
  ]);
  const judged = (...point) => [fences.clearanceCm(...point), fences.nearestFence(...point)];
  expect([judged(1500, 500, 100), judged(1500, 500, 600), judged(2300, 500, 0)]).toEqual([
    [-100, 1],
    [100, 1],
    [-300, 2],
  ]);
  expect(fences.sweep(100, 100, 0, 1900, 130, 0)).toBeNull();
  expect([fences.isEmpty, new FenceSet([]).isEmpty, new FenceSet([]).sweep(0, 0, 0, 1, 1, 1)]).toEqual([
    false,
    true,
    null,
  ]);
});

test("a sweep finds a wall and a slab that are a millimetre thick", () => {
  const wall = new FenceSet([fenceOf("keepOut", box(777, -500, 777.1, 500))]);
  const slab = new FenceSet([fenceOf("keepOut", box(-500, -500, 500, 500), 7.77, 7.771)]);
  for (const breach of [wall.sweep(0, 0, 0, 100_000, 0, 0), slab.sweep(0, 0, 0, 0, 0, 100_000)]) {
    expect(breach.depthCm).toBeCloseTo(0.05);
    expect(breach.fraction * 100_000).toBeCloseTo(777.05);
  }
});

test("an outline measures as a walk round all its edges does", () => {
  const property = fc.property(anyCorners(60), anyCm, anyCm, (corners, x, y) => {
    let [nearest, turned] = [Infinity, 0];
    corners.forEach(([ax, ay], index) => {
      const [bx, by] = corners[(index + 1) % corners.length];
      const along = ((x - ax) * (bx - ax) + (y - ay) * (by - ay)) / ((bx - ax) ** 2 + (by - ay) ** 2) || 0;
      const share = Math.min(1, Math.max(0, along));
      nearest = Math.min(nearest, Math.hypot(ax + share * (bx - ax) - x, ay + share * (by - ay) - y));
      turned += Math.atan2((ax - x) * (by - y) - (ay - y) * (bx - x), (ax - x) * (bx - x) + (ay - y) * (by - y));
    });
    const isInside = Math.round(turned / (2 * Math.PI)) % 2 !== 0;
    const outline = new Outline(fenceOf("keepIn", corners).pointsCm);
    expect(outline.signedDistanceCm(x, y)).toBeCloseTo(isInside ? -nearest : nearest, 6);
  });
  fc.assert(property, { numRuns: 500 });
});

test("a sweep goes as deep as small steps do, and clearance never changes faster than the point", () => {
  const anyFence = fc
    .tuple(fc.constantFrom("keepIn", "keepOut"), anyCorners(9), fc.constantFrom(null, -3), fc.constantFrom(null, 2))
    .map((parts) => fenceOf(...parts));
  const anyPoint = fc.tuple(anyCm, anyCm, anyCm);
  const property = fc.property(fc.array(anyFence, { minLength: 1, maxLength: 3 }), anyPoint, anyPoint, (list, a, b) => {
    const fences = new FenceSet(list);
    const at = (share) => fences.clearanceCm(...a.map((from, axis) => from + (b[axis] - from) * share));
    const steps = Array.from({ length: 501 }, (_, step) => at(step / 500));
    const stepCm = Math.hypot(...a.map((from, axis) => b[axis] - from)) / 500;
    expect(Math.max(...steps.slice(1).map((cm, step) => Math.abs(cm - steps[step])))).toBeLessThan(stepCm + 1e-5);
    expect(at(1)).toBe(new FenceSet(list).clearanceCm(...b));
    const breach = fences.sweep(...a, ...b);
    if (!breach) return Math.min(...steps) >= 0;
    expect(breach.depthCm).toBeGreaterThanOrEqual(-Math.min(...steps) - SWEEP_TOLERANCE_CM);
    expect(at(breach.fraction)).toBeCloseTo(-breach.depthCm, 6);
  });
  fc.assert(property, { numRuns: 200 });
});

test.each([{ origin: "show" }, { movesWithShow: true }])("a wide keep-in does not widen one with %o", (group) => {
  const [wide, narrow] = [fenceOf("keepIn", box(0, 0, 9000, 9000)), fenceOf("keepIn", box(0, 0, 1000, 1000))];
  expect(new FenceSet([wide, narrow]).clearanceCm(1500, 500, 0)).toBe(500);
  const apart = new FenceSet([wide, { ...narrow, ...group }]);
  expect(apart.clearanceCm(1500, 500, 0)).toBe(-500);
  expect(apart.sweep(500, 500, 0, 1500, 500, 0)).toMatchObject({ depthCm: 500, fence: 1 });
});
