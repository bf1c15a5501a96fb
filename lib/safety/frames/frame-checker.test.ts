import { expect, test } from "vitest";
import { seededRandom } from "../../demo/bench-show.ts";
import { DEFAULT_LIMITS } from "../limits.ts";
import { FrameChecker } from "./frame-checker.ts";

/** Checks frames a quarter of a second apart, each a list of positions in centimetres. */
function found(kind, frames, limits = {}, { isGlance = false } = {}) {
  const violations = [];
  const checker = new FrameChecker({ ...DEFAULT_LIMITS, ...limits }, (violation) => {
    if (violation.kind === kind) violations.push({ ...violation, droneIds: Array.from(violation.droneIds) });
  });
  for (const [index, places] of frames.entries())
    checker.check({ timeS: index / 4, ids: places.map((_, id) => id), positionsCm: places.flat(), isGlance });
  checker.finish();
  return violations;
}

test("two drones that cross 0.8 m apart between samples are caught", () => {
  const frames = [-750, -250, 250, 750].map((x) => [
    [x, 0, 2000],
    [-x, 80, 2000],
  ]);
  expect(found("distance", frames)).toMatchObject([{ droneIds: [0, 1], value: 0.8, timeS: 0.375, yCm: 40 }]);
});

test("a glance finds the drones that are close in a frame, but not those that passed between two", () => {
  const frames = [-750, -250, 250, 750].map((x) => [
    [x, 0, 2000],
    [-x, 80, 2000],
    [250, -100, 2000 + x / 50],
  ]);
  const pairs = found("distance", frames, {}, { isGlance: true }).map(({ droneIds, timeS }) => [...droneIds, timeS]);
  expect(pairs).toEqual([
    [1, 2, 0.25],
    [0, 2, 0.5],
  ]);
});

test("of a parked grid and an airborne pair, only the pair is reported", () => {
  const grid = Array.from({ length: 400 }, (_, id) => [(id % 20) * 100, Math.floor(id / 20) * 100, 0]);
  expect(found("distance", [[...grid, [0, 0, 1000], [180, 0, 1000]]])).toMatchObject([
    { droneIds: [400, 401], value: 1.8 },
  ]);
});

test("15,000 drones on one point are one crowd", () => {
  const violations = found("distance", [Array.from({ length: 15_000 }, () => [0, 0, 1000])]);
  expect(violations.map(({ isCrowd, droneIds }) => [isCrowd, droneIds.length])).toEqual([[true, 15_000]]);
});

test("a thin fence that is crossed between samples is caught", () => {
  const pointsCm = [
    [0, -500],
    [20, -500],
    [20, 500],
    [0, 500],
  ].map(([x, y]) => ({ x, y }));
  const fences = [{ name: "", kind: "keepOut", pointsCm, floorM: null, ceilingM: null }];
  const violations = found(
    "fence",
    [-300, -100, 100, 300].map((x) => [[x, 0, 1000]]),
    { fences },
  );
  expect(violations.map(({ value }) => value)).toEqual([expect.closeTo(0.1, 1)]);
});

test.each([1, 2, 3])("the pairs agree with brute force at 1 ms steps, seed %i", (seed) => {
  const random = seededRandom(seed);
  const from = Array.from({ length: 150 }, () => [random() * 5000 - 2500, random() * 5000 - 2500, random() * 800]);
  const to = from.map((place, id) => place.map((cm) => cm + (random() - 0.5) * (id % 10 === 0 ? 850 : 150)));
  const measured = new Map();
  for (const { droneIds, value } of found("distance", [from, to]))
    measured.set(`${droneIds}`, Math.min(value, measured.get(`${droneIds}`) ?? 9));
  expect(measured.size).toBeGreaterThan(20);
  for (let a = 0; a < from.length; a++) {
    for (let b = a + 1; b < from.length; b++) {
      let closestM = 9;
      for (let ms = 0; ms <= 250 && Math.abs(from[a][0] - from[b][0]) < 1200; ms++) {
        const at = (id, axis) => from[id][axis] + ((to[id][axis] - from[id][axis]) * ms) / 250;
        if (Math.max(at(a, 2), at(b, 2)) < 250) continue;
        closestM = Math.min(closestM, Math.hypot(at(a, 0) - at(b, 0), at(a, 1) - at(b, 1), at(a, 2) - at(b, 2)) / 100);
      }
      const value = measured.get(`${a},${b}`);
      if (closestM < 2.98 || value !== undefined) expect(Math.abs(value - closestM)).toBeLessThan(0.03);
    }
  }
});
