import { create } from "@bufbuild/protobuf";
import { expect, test } from "vitest";
import { bytesOf } from "#core/drones/columns.ts";
import { keysFrom, showOf } from "#kit/curves.ts";
import { keysOf } from "#model/curves/keys.ts";
import { inverseOf } from "#model/shows/placement.ts";
import { SwarmFrameSchema } from "#proto";
import { armingOf, withTake } from "./take.ts";
import { TakeCapture } from "./take-capture.ts";

const OLD = keysFrom(...[0, 1.5, 3, 4.5, 9].map((timeS) => [timeS, -1]));
const armed = (isRecording = true) => ({ droneId: 7, isRecording, curves: { z: OLD } });
const show = showOf([armed(false)], [armed()]);
const curveOf = ({ tracks }, curve = "z", track = 1) => keysOf(tracks[track].sections[0], curve);

/** Drone 7 climbs a metre a second. */
function fly(capture, timeS, { id = 7, placedAtS = timeS } = {}) {
  const columns = {
    ids: Uint16Array.of(id),
    positionsCm: Int32Array.of(0, 0, placedAtS * 100),
    colors: Uint8Array.of(1, 2, 3, 4),
    placedAtMs: Uint32Array.of(placedAtS * 1000),
    heardAtMs: Uint32Array.of(placedAtS * 1000),
    attitudeIds: Uint16Array.of(id),
    attitudesDeg: Float32Array.of(0, 0, 12.3),
  };
  const fields = Object.entries(columns).map(([name, column]) => [name, bytesOf(column)]);
  capture.add(create(SwarmFrameSchema, Object.fromEntries(fields)), timeS);
}

function takeOf(...moments) {
  const capture = new TakeCapture(Uint16Array.of(7));
  for (const moment of moments) fly(capture, ...[moment].flat());
  return capture.cut();
}

test("a take replaces the keys in the time covered, in recording sections only", () => {
  const after = withTake(show, takeOf(1, 2, 3, 4), armingOf(show));
  expect(curveOf(after)).toEqual(keysFrom([0, -1], [1, 100], [4, 400], [4.5, -1], [9, -1]));
  expect([curveOf(after, "yaw")[0].value, curveOf(after, "b")[0].value]).toEqual([12.3, 3]);
  expect(after.tracks[0]).toBe(show.tracks[0]);
});

test.each([
  ["absent", [1, 2, [3, { id: 8 }], 4, 5]],
  ["silent", [1, 2, [3, { placedAtS: 2 }], 4.25, 5]],
])("time in which the drone is %s replaces nothing", (_, moments) => {
  const keys = curveOf(withTake(show, takeOf(...moments), armingOf(show)));
  expect(keys.filter(({ value }) => value === -1).map(({ timeS }) => timeS)).toEqual([0, 3, 9]);
});

test("a drone that reports more slowly than frames come leaves no staircase", () => {
  const take = takeOf(10, [10.5, { placedAtS: 10 }], 11, [11.5, { placedAtS: 11 }], 12);
  expect(curveOf(withTake(show, take, armingOf(show))).slice(OLD.length)).toEqual(keysFrom([10, 1000], [12, 1200]));
});

test("the takes of one capture join without a gap, and a still curve gains no keys by it", () => {
  const capture = new TakeCapture(Uint16Array.of(7));
  let after = show;
  for (const timesS of [
    [0, 1],
    [2, 3],
    [4, 5],
  ]) {
    for (const timeS of timesS) fly(capture, timeS);
    after = withTake(after, capture.cut(), armingOf(show));
  }
  expect(curveOf(after)).toEqual(keysFrom([0, 0], [1, 100], [3, 300], [5, 500], [9, -1]));
  expect(curveOf(after, "r")).toEqual(keysFrom([0, 1], [5, 1]));
  expect(capture.cut()).toBeUndefined();
});

test("a section that has just stopped recording gets its last keys, and one that has just begun gets none", () => {
  const after = withTake(showOf([armed()], [armed(false)]), takeOf(1, 2), armingOf(show));
  expect(curveOf(after, "z", 0)).toEqual(OLD);
  expect(curveOf(after)).toContainEqual({ timeS: 2, value: 200 });
});

test("a take of a placed show is brought back into the show's own frame", () => {
  const capture = new TakeCapture(Uint16Array.of(7), inverseOf({ turnDeg: 90, shiftCm: [0, -200, 30] }));
  for (const timeS of [1, 2]) fly(capture, timeS);
  const after = withTake(show, capture.cut(), armingOf(show));
  expect([curveOf(after, "x")[0].value, curveOf(after)[1].value, curveOf(after, "yaw")[0].value]).toEqual([
    200, 70, 282.3,
  ]);
});
