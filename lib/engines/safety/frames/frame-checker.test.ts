import { expect, test } from "vitest";
import { DEFAULT_LIMITS } from "#contract/limits/safety-limits.ts";
import { seededRandom } from "#engines/demo/bench-show.ts";
import { AircraftStates } from "#model/swarm/aircraft-states.ts";
import { FrameChecker } from "./frame-checker.ts";

/** Checks frames a quarter of a second apart, each a list of positions in centimetres. */
function found(kind, frames, limits = {}, options = {}) {
  const violations = [];
  const sink = {
    violation: ({ droneIds, positionCm, ...seen }) =>
      seen.kind === kind && violations.push({ ...seen, droneIds: Array.from(droneIds), positionCm: { ...positionCm } }),
    unchecked: (cause, id) => cause === kind && violations.push(id),
  };
  const checker = new FrameChecker({ ...DEFAULT_LIMITS, ...limits }, sink, options);
  for (const [index, places] of frames.entries())
    checker.check({ timeS: index / 4, ids: places.map((_, id) => id), positionsCm: places.flat() });
  checker.finish();
  return violations;
}

const framesOf = (durationS, swarmAt) => Array.from({ length: durationS * 4 + 1 }, (_, index) => swarmAt(index / 4));
const pairsIn = (violations) => [...new Set(violations.map(({ droneIds }) => `${droneIds}`))];

function fleetOf(count, armed) {
  const aircraft = new AircraftStates();
  const bytesOf = (values) => new Uint8Array(Uint16Array.from({ length: count }, values).buffer);
  aircraft.hear({
    ...{ aircraftIds: bytesOf((_, id) => id), heightErrorsCm: bytesOf(() => 100) },
    ...{ armed: new Uint8Array(count).fill(armed), gpsFixes: new Uint8Array(count).fill(3) },
  });
  return { aircraft };
}

test("two drones that cross 0.8 m apart between samples are caught", () => {
  const frames = [-750, -250, 250, 750].map((x) => [
    [x, 0, 2000],
    [-x, 80, 2000],
  ]);
  expect(found("distance", frames)).toMatchObject([
    { droneIds: [0, 1], value: 0.8, timeS: 0.375, positionCm: { y: 40 } },
  ]);
});

test.each([100, 0, -2000])("two drones that meet head-on at a height of %i cm are caught", (upCm) => {
  const frames = framesOf(8, (timeS) => [1, -1].map((side) => [side * 300 * (timeS - 4.1), side * 50, upCm]));
  expect(Math.min(...found("distance", frames).map(({ value }) => value))).toBeCloseTo(1, 2);
});

test("a staggered take-off from a 1.5 m grid is quiet, and a landing on a parked drone is not", () => {
  const climb = (timeS) => Math.min(Math.max(timeS * 150, 0), 900);
  const staggered = (timeS) => [0, 1, 2].map((id) => [id * 150, 0, climb(timeS - (id % 2) * 4) * (id % 2 ? 0.4 : 1)]);
  expect(pairsIn(found("distance", framesOf(12, staggered)))).toEqual([]);
  const landing = (timeS) => [
    [0, 0, 0],
    [20, 0, Math.max(600 - timeS * 100, 20)],
  ];
  expect(pairsIn(found("distance", framesOf(7, landing)))).toEqual(["0,1"]);
});

test.each([5, 20, 50])("an armed grid whose positions have %i cm of noise is quiet", (noiseCm) => {
  const random = seededRandom(noiseCm);
  const noise = () => Math.round(noiseCm * Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random()));
  const grid = () => Array.from({ length: 100 }, (_, id) => [(id % 10) * 150, Math.floor(id / 10) * 150, 0]);
  const frames = framesOf(60, () => grid().map((place) => place.map((cm) => cm + noise())));
  for (const kind of ["distance", "speed", "climb", "acceleration"])
    expect(found(kind, frames, {}, fleetOf(100, 1)), kind).toEqual([]);
});

test("a grid whose positions drift as GPS does, in height too, is quiet", () => {
  const random = seededRandom(1);
  const normal = () => Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());
  const errorsCm = Array.from({ length: 25 }, () => [30, 30, 45].map((spreadCm) => spreadCm * normal()));
  const frames = framesOf(120, () =>
    errorsCm.map((errorCm, id) =>
      [(id % 5) * 200, Math.floor(id / 5) * 200, 0].map((cm, axis) => {
        errorCm[axis] = 0.992 * errorCm[axis] + (axis === 2 ? 5.7 : 3.8) * normal();
        return Math.round(cm + errorCm[axis]);
      }),
    ),
  );
  expect(pairsIn(found("distance", frames))).toEqual([]);
});

test.each([
  [100, 2],
  [100, 4],
  [0, 4],
])("a drone %i cm up that creeps through another at %i cm/s is caught", (upCm, speedCmps) => {
  const frames = framesOf(800 / speedCmps, (timeS) => [
    [0, 0, upCm],
    [Math.round(speedCmps * timeS - 400), 10, upCm],
  ]);
  for (const options of [{}, fleetOf(2, 1)]) expect(pairsIn(found("distance", frames, {}, options))).toEqual(["0,1"]);
  expect(found("distance", frames, {}, fleetOf(2, 0))).toEqual([]);
});

test("an aircraft that is carried past parked ones is quiet only while it is disarmed", () => {
  const frames = framesOf(10, (timeS) => [
    [0, 0, 0],
    [120 * (timeS - 5), 30, 100],
    [120 * (timeS - 5), 60, 100],
  ]);
  expect(found("distance", frames, {}, fleetOf(3, 0))).toEqual([]);
  expect(pairsIn(found("distance", frames, {}, fleetOf(3, 1))).sort()).toEqual(["0,1", "0,2", "1,2"]);
});

test("a drone that sinks under the ground is too low, and an aircraft is allowed its height error", () => {
  const sinking = (depthCm) => framesOf(10, (timeS) => [[0, 0, Math.max(300 - timeS * 100, -depthCm)]]);
  expect(found("floor", sinking(150)).at(-1)).toMatchObject({ value: -1.5, limit: -1 });
  expect(found("floor", sinking(150), {}, fleetOf(1, 1))).toEqual([]);
  expect(found("floor", sinking(250), {}, fleetOf(1, 1)).at(-1)).toMatchObject({ value: -2.5 });
});

test("each of 24,000 drones is swept between frames", () => {
  const passing = (timeS) =>
    Array.from({ length: 24_000 }, (_, id) => {
      const [pair, side] = [id >> 1, id % 2 ? 1 : -1];
      const northCm = pair % 1000 === 0 ? side * 900 * (timeS - 0.625) : side * 400;
      return [(pair % 100) * 3000 + northCm, Math.floor(pair / 100) * 1000 + side * 10, 3000];
    });
  const closest = found("distance", framesOf(1.25, passing)).filter(({ value }) => value < 0.21);
  expect(pairsIn(closest)).toHaveLength(12);
});

test("of a parked grid and an airborne pair, only the pair is reported", () => {
  const grid = Array.from({ length: 400 }, (_, id) => [(id % 20) * 100, Math.floor(id / 20) * 100, 0]);
  expect(found("distance", [[...grid, [0, 0, 1000], [180, 0, 1000]]])).toMatchObject([
    { droneIds: [400, 401], value: 1.8 },
  ]);
});

test("15,000 drones on one point are one cluster", () => {
  const violations = found("distance", [Array.from({ length: 15_000 }, () => [0, 0, 1000])]);
  expect(violations.map(({ isCluster, droneIds }) => [isCluster, droneIds.length])).toEqual([[true, 15_000]]);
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

test.each([1, 2, 3])("the pairs agree with brute force at 1 ms steps, above and below the ground, seed %i", (seed) => {
  const random = seededRandom(seed);
  const start = Array.from({ length: 200 }, () => [random() * 4000, random() * 4000, random() * 1200 - 600]);
  // A third stand, a third climb or sink, and a third fly sideways too.
  const velocities = start.map((_, id) => {
    const [bearing, speed] = [random() * 2 * Math.PI, id % 3 === 2 ? 200 + random() * 700 : 0];
    const up = id % 3 === 0 ? 0 : (random() < 0.5 ? -1 : 1) * (100 + random() * 100);
    return [speed * Math.cos(bearing), speed * Math.sin(bearing), up];
  });
  const at = (id, axis, timeS) => start[id][axis] + velocities[id][axis] * timeS;
  const frames = framesOf(3, (timeS) => start.map((_, id) => [0, 1, 2].map((axis) => at(id, axis, timeS))));
  const measured = new Map();
  // The first second shows who moves.
  for (const { droneIds, value, timeS } of found("distance", frames))
    if (timeS >= 1) measured.set(`${droneIds}`, Math.min(value, measured.get(`${droneIds}`) ?? 9));
  expect(measured.size).toBeGreaterThan(20);
  for (let a = 0; a < start.length; a++) {
    for (let b = a + 1; b < start.length; b++) {
      const along = (axis, timeS) => at(a, axis, timeS) - at(b, axis, timeS);
      const gapM = (timeS) => Math.sqrt(along(0, timeS) ** 2 + along(1, timeS) ** 2 + along(2, timeS) ** 2) / 100;
      let closestM = 9;
      // No pair closes at 20 m/s, so one that is far apart is skipped ahead.
      for (let timeS = 1; timeS <= 3; timeS += Math.max(0.001, (gapM(timeS) - 3.1) / 20)) {
        const isLow = Math.min(Math.abs(at(a, 2, timeS)), Math.abs(at(b, 2, timeS))) < 250;
        const isExempt = isLow && a % 3 !== 2 && b % 3 !== 2 && (gapM(timeS) >= 0.5 || (a % 3) + (b % 3) === 0);
        if (!isExempt) closestM = Math.min(closestM, gapM(timeS));
      }
      const value = measured.get(`${a},${b}`);
      if (closestM < 2.98 || value !== undefined) expect(Math.abs(value - closestM), `${a},${b}`).toBeLessThan(0.03);
    }
  }
});
