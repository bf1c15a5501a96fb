import { expect, test } from "vitest";
import { RedrawSchedule } from "./redraw-schedule.ts";

const NONE = new Uint16Array();

function fleetOf(count: number, change = {}) {
  const frame = { count, ids: Uint16Array.from({ length: count }, (_, id) => id), placedAtMs: new Float64Array(count) };
  const roster = { lostIds: NONE, connectingIds: NONE, colorlessIds: NONE };
  return {
    frame,
    roster,
    expectedIds: [NONE],
    alarmIds: [NONE],
    faultIds: [],
    coding: undefined,
    nowMs: 100,
    ...change,
  };
}

test.each([
  [1000, 40],
  [10_000, 6],
  [65_536, 1],
])("the lights of %d drones are redrawn %d times in 40 ticks", (count, redraws) => {
  const [schedule, fleet] = [new RedrawSchedule(), fleetOf(count)];
  expect(Array.from({ length: 40 }, (_, tick) => schedule.isDue(fleet, tick)).filter(Boolean)).toHaveLength(redraws);
});

const oneStale = fleetOf(10_000);
oneStale.frame.placedAtMs[0] = -5000;

test.each([
  ["an alarm", fleetOf(10_000, { alarmIds: [Uint16Array.of(0)] })],
  ["a fault", fleetOf(10_000, { faultIds: [Uint16Array.of(0)] })],
  ["an expected drone", fleetOf(10_000, { expectedIds: [Uint16Array.of(20_000)] })],
  ["a lost drone", fleetOf(10_000, { roster: { lostIds: Uint16Array.of(20_000), connectingIds: NONE } })],
  ["a stale drone", oneStale],
  ["a new drone", fleetOf(10_001)],
  ["a coding", fleetOf(10_000, { coding: {} })],
])("%s is drawn at the next tick, and so is its end", (_, changed) => {
  const [schedule, usual] = [new RedrawSchedule(), fleetOf(10_000)];
  const due = [usual, usual, changed, usual, usual].map((fleet, tick) => schedule.isDue(fleet, tick));
  expect(due).toEqual([true, false, true, true, false]);
});
