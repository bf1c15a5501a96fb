import { setImmediate as nextTurn } from "node:timers/promises";
import { expect, test } from "vitest";
import { STILL_AIR } from "#contract/limits/simulation-conditions.ts";
import { Fleet } from "#engines/simulation/fleet.ts";
import { seededShare } from "#engines/simulation/weather.ts";
import { GridTrajectory } from "../plan/grid-trajectory.ts";
import { Flight } from "./flight.ts";

const [FROM_S, END_S] = [1.234, 6];
const ids = Uint16Array.of(1, 2);
const planAt = (t) => Float32Array.of(300 * Math.sin(t), 300 * Math.cos(t), 9000, 0, 50 * Math.sin(2 * t), 9000);
const frameAt = (timeS) => {
  return {
    showId: "",
    cuts: 1,
    cutToS: FROM_S,
    timeS,
    rate: 1,
    ids,
    positionsCm: planAt(timeS),
    colors: new Uint8Array(8),
  };
};
/** Three at most, as for a large swarm. */
const ask = async ({ first, count, intervalS }) =>
  Array.from({ length: Math.min(count, 3) }, (_, at) => planAt((first + at) * intervalS));
const newFlight = (seed = 1) => {
  const fleet = new Fleet({ ...STILL_AIR, windMps: 5, gustMps: 4, gpsNoiseM: 0.1, seed });
  return new Flight(fleet, { ids, positionsCm: [] }, { rehearsal: { showId: "" } });
};

/** Frames come up to `gapS` apart, the first of them late, and answers miss some of them. */
async function flown(jitter: number, gapS: number, seed?: number) {
  const flight = newFlight(seed);
  const failures = [{ id: "a", droneIds: [2], failure: "motor-cut" as const, timeS: 4.321 }];
  let timeS = FROM_S + gapS / 3;
  const trajectory = new GridTrajectory(frameAt(timeS), ask, () => {});
  for (let frame = 0; flight.fleet.timeS < END_S - 0.001; frame++) {
    timeS = Math.min(END_S, timeS + gapS * seededShare(jitter, frame, 0, 0));
    trajectory.extend(frameAt(timeS));
    if (seededShare(jitter, frame, 1, 0) < 0.7) await nextTurn();
    expect(flight.follow(trajectory, failures, () => frame % 7 !== jitter)).toBe(true);
    if (trajectory.span) trajectory.forget(flight.fleet.timeS);
  }
  return flight.poses();
}

test("a seed gives the very same flight, however the plan's frames were timed", async () => {
  const steady = await flown(1, 0.03);
  expect(Math.abs(steady.positionsCm[0] - planAt(END_S)[0])).toBeLessThan(50);
  expect(steady.positionsCm[5]).toBeLessThan(8000);
  expect(await flown(2, 0.2)).toEqual(steady);
  expect(await flown(3, 0.7)).toEqual(steady);
  expect(await flown(1, 0.03, 2)).not.toEqual(steady);
});

test("a timed failure has happened once its time has come, and never if its drone is not flying", async () => {
  const flight = newFlight();
  const failureOf = (droneId, timeS) => ({ id: `${droneId}`, droneIds: [droneId], failure: "land" as const, timeS });
  const failures = [failureOf(1, 0), failureOf(2, 100), failureOf(3, 0)];
  const trajectory = new GridTrajectory(frameAt(2), ask, () => {});
  await nextTurn();
  flight.follow(trajectory, failures, () => true);
  expect(failures.map((failure) => flight.hasFailed(failure))).toEqual([true, false, false]);
});

test("time is skipped when two frames running are too slow, and when the samples are far behind", async () => {
  const flight = newFlight();
  const trajectory = new GridTrajectory(frameAt(3), ask, () => {});
  await nextTurn();
  expect([0, 1].map(() => flight.follow(trajectory, [], () => false))).toEqual([true, false]);
  trajectory.extend(frameAt(60));
  await nextTurn();
  expect(flight.follow(trajectory, [], () => true)).toBe(false);
  expect(flight.poses().positionsCm[0]).toBeCloseTo(planAt(60)[0], 0);
});

test("a trajectory whose samples are refused gives way", async () => {
  const trajectory = new GridTrajectory(
    frameAt(2),
    () => Promise.reject(new Error("No.")),
    () => {},
  );
  const goesOn = [];
  for (const timeS of [2.1, 2.2, 2.3]) goesOn.push(await nextTurn().then(() => trajectory.extend(frameAt(timeS))));
  expect(goesOn).toEqual([true, true, false]);
});
