// The check of curves against a brute force at 1 ms.
import fc from "fast-check";
import { expect, test } from "vitest";
import { box, check, line, sampled } from "#kit/curve-checks.ts";
import { keysFrom, showOf } from "#kit/curves.ts";
import { CurvePlayer } from "#model/curves/curve-player.ts";
import { movedPlayer, stageFromShow } from "#model/shows/placement.ts";
import { FenceSet } from "../fences/fence-set.ts";

const DURATION_MS = 3000;
const placement = { offsetCm: { x: 100, y: -50, z: 20 }, bearingDeg: 30, origin: null };
const motion = { turnDeg: 30, shiftCm: [100, -50, 20] };
const limits = {
  maxAltitudeM: 6,
  minAltitudeM: -5,
  maxClimbMps: 6,
  maxAccelerationMps2: 20,
  fences: [box("keepOut", 0, 400, 0, 300)],
};
const fences = new FenceSet(limits.fences);
const evenly = (min, max) => fc.noBias(fc.integer({ min, max }));
const anyCurve = (min, max) =>
  fc
    .array(
      fc.tuple(evenly(0, 400), evenly(min, max), fc.constantFrom("smooth", "linear"), fc.option(evenly(-500, 500))),
      { minLength: 3, maxLength: 3 },
    )
    .map((keys) =>
      keys.map(([earlyMs, value, interpolation, slope], key) => ({
        ...{ timeS: key === 2 ? 3 : (key * 1400 + earlyMs) / 1000, value, interpolation },
        ...(slope !== null && { outSlope: slope }),
      })),
    );
const anyFlight = fc.record({ x: anyCurve(-800, 800), y: anyCurve(-800, 800), z: anyCurve(-700, 700) });
const still = (min, max) => evenly(min, max).map((value) => keysFrom([0, value]));
const anyParking = fc.record({ x: still(-200, 200), y: still(-200, 200), z: still(-400, 400) });
const anyClimb = fc.record({
  ...{ x: still(-200, 200), y: still(-200, 200) },
  z: fc.tuple(evenly(-700, 0), evenly(100, 700)).map(([from, to]) => keysFrom(...line(from, to, 3))),
});
/** Linear keys at the same times on every axis, as exported shows have, take a way of their own through the check. */
const anySampledFlight = fc
  .tuple(fc.constantFrom(2, 4, 5), evenly(-800, 800), evenly(-800, 800), evenly(-400, 400), evenly(40, 300))
  .map(([rateHz, north, east, up, swingCm]) => {
    const [x, y, z] = [north, east, up].map((middleCm, axis) =>
      keysFrom(...sampled(rateHz, 3, (timeS) => middleCm + swingCm * Math.sin(north + (axis + 2) * timeS))),
    );
    return { x, y, z };
  });
const anyShow = fc
  .array(fc.oneof(anyFlight, anySampledFlight, anyParking, anyClimb), { minLength: 2, maxLength: 20, size: "max" })
  .map((flights) => showOf(flights.map((curves, droneId) => ({ droneId, curves }))));

/** The worst value of each kind for each drone or pair, by "kind ids". */
function bruteForce(show) {
  const player = movedPlayer(new CurvePlayer(show), stageFromShow(placement));
  const frames = Array.from({ length: DURATION_MS + 1 }, (_, ms) => player.sample(ms / 1000).positionsCm.slice());
  const moves = (at) => frames.some((p) => p[at] !== frames[0][at]);
  const worst = new Map();
  const most = (name, valueAt, fromMs = 0, toMs = DURATION_MS) => {
    let value = -Infinity;
    for (let ms = fromMs; ms <= toMs; ms++) value = Math.max(value, valueAt(frames[ms], ms));
    worst.set(name, value / 100);
  };
  for (let id = 0, i = 0; id < player.ids.length; id++, i += 3) {
    const rate = (ms, at) => (frames[ms + 1][at] - frames[ms][at]) * 1000;
    const bend = (ms, at) => (frames[ms - 500][at] - 2 * frames[ms][at] + frames[ms + 500][at]) * 4;
    most(`altitude ${id}`, (p) => p[i + 2]);
    most(`floor ${id}`, (p) => -p[i + 2]);
    most(`fence ${id}`, (p) => -fences.clearanceCm(p[i], p[i + 1], p[i + 2]));
    most(`speed ${id}`, (_, ms) => Math.hypot(rate(ms, i), rate(ms, i + 1)), 0, DURATION_MS - 1);
    most(`climb ${id}`, (_, ms) => rate(ms, i + 2), 0, DURATION_MS - 1);
    most(`descent ${id}`, (_, ms) => -rate(ms, i + 2), 0, DURATION_MS - 1);
    most(
      `acceleration ${id}`,
      (_, ms) => Math.hypot(bend(ms, i), bend(ms, i + 1), bend(ms, i + 2)),
      500,
      DURATION_MS - 500,
    );
    for (let j = 0; j < i; j += 3) {
      const gap = (p) => Math.sqrt((p[i] - p[j]) ** 2 + (p[i + 1] - p[j + 1]) ** 2 + (p[i + 2] - p[j + 2]) ** 2);
      const isSideways = [i, j].some((at) => moves(at) || moves(at + 1));
      const leastCm = moves(i + 2) || moves(j + 2) ? 50 : 0;
      const isLow = (p) => Math.min(Math.abs(p[i + 2]), Math.abs(p[j + 2])) < 250;
      most(`distance ${j / 3},${id}`, (p) => (!isSideways && isLow(p) && gap(p) >= leastCm ? -Infinity : -gap(p)));
    }
  }
  return worst;
}

test("every drone and pair of a random show, curved or sampled, has the same worst values", () => {
  const limitOf = {
    distance: -3,
    floor: 5,
    altitude: 6,
    fence: 0,
    speed: 10,
    climb: 6,
    descent: 2,
    acceleration: 20,
  };
  // What a millisecond can hide: the brute force is the coarser of the two.
  const errorOf = {
    distance: 0.02,
    altitude: 0.01,
    floor: 0.01,
    fence: 0.015,
    speed: 0.05,
    climb: 0.05,
    descent: 0.05,
    acceleration: 0.05,
  };
  const seen = new Set();
  const agrees = fc.property(anyShow, (show) => {
    const { findings, extremes } = check(show, limits, { motion, maxFindings: 100_000 });
    const overall = {};
    for (const [name, truth] of bruteForce(show)) {
      const [kind] = name.split(" ");
      const values = findings.filter((found) => `${found.kind} ${found.droneIds}` === name).map(({ value }) => value);
      const found = Math.max(
        limitOf[kind],
        ...values.map((value) => (kind === "distance" || kind === "floor" ? -value : value)),
      );
      expect(Math.abs(found - Math.max(truth, limitOf[kind])), name).toBeLessThan(errorOf[kind]);
      overall[kind] = Math.max(overall[kind] ?? (kind === "distance" || kind === "altitude" ? -Infinity : 0), truth);
      if (values.length > 0) seen.add(kind);
    }
    for (const [kind, extreme] of Object.entries(extremes)) {
      if (extreme)
        expect(Math.abs(Math.abs(extreme.value) - Math.abs(overall[kind])), kind).toBeLessThan(errorOf[kind]);
      else expect(overall[kind]).toBe(-Infinity);
    }
  });
  fc.assert(agrees, { numRuns: 20, endOnFailure: true });
  expect(seen.size).toBe(8);
}, 60_000);
