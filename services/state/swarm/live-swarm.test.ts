import { create } from "@bufbuild/protobuf";
import { expect, test } from "vitest";
import { bytesOf } from "#core/drones/columns.ts";
import { InputFrameSchema, Mode } from "#proto";
import { answerRollCall, CachedRollCall } from "../status/roll-call.ts";
import { LiveSwarm } from "./live-swarm.ts";

function input({ placed = [], colored = [], demo = false, sender = "a" }) {
  return create(InputFrameSchema, {
    demo,
    sender,
    positionIds: bytesOf(Uint16Array.from(placed)),
    positionsM: bytesOf(Float32Array.from(placed.flatMap((id) => [id, 2, 3]))),
    colorIds: bytesOf(Uint16Array.from(colored)),
    colors: Uint8Array.from(colored.flatMap(() => [1, 2, 3, 4])),
  });
}

const membersOf = (swarm) =>
  Object.fromEntries(Object.entries(swarm.drones.membership).map(([status, ids]) => [status, [...ids]]));

test("a drone is connecting until it has a position, lost after the time-out, and back with new data", () => {
  const swarm = new LiveSwarm();
  swarm.apply(input({ colored: [7] }), 0);
  expect(membersOf(swarm)).toEqual({ connecting: [7], connected: [], lost: [] });
  swarm.apply(input({ placed: [7] }), 1000);
  expect(swarm.expire(6000)).toBe(false);
  expect(swarm.expire(6001)).toBe(true);
  expect(membersOf(swarm)).toEqual({ connecting: [], connected: [], lost: [7] });
  expect([0, 1, 2].map((axis) => swarm.drones.positionCm(7, axis))).toEqual([700, 200, 300]);
  swarm.apply(input({ colored: [7] }), 7000);
  expect(membersOf(swarm)).toEqual({ connecting: [], connected: [7], lost: [] });
});

test("a drone that sends colour but no position for 2 s is singled out, and a silent one is not", () => {
  const swarm = new LiveSwarm();
  swarm.apply(input({ placed: [1, 2, 3] }), 0);
  swarm.apply(input({ placed: [3], colored: [1] }), 1900);
  expect(swarm.drones.withStalePosition(1999)).toEqual([]);
  expect(swarm.drones.withStalePosition(2001)).toEqual([1]);
});

test("real data replaces the demo and inherits nothing from it", () => {
  const swarm = new LiveSwarm();
  swarm.apply(input({ placed: [0, 1, 2], colored: [0, 1, 2], demo: true }), 0);
  swarm.apply(input({ placed: [1] }), 10);
  expect(membersOf(swarm)).toEqual({ connecting: [], connected: [1], lost: [] });
  expect(swarm.drones.colorOf(1) >>> 0).toBe(0xffffffff);
  expect(swarm.drones.hasColor(1)).toBe(false);
  expect([...swarm.feeds].map(({ mode }) => mode)).toEqual([Mode.LIVE]);
});

test("a frame whose columns disagree changes nothing", () => {
  const swarm = new LiveSwarm();
  const frame = { ...input({ placed: [1], colored: [1] }), colors: new Uint8Array(3) };
  expect(() => swarm.apply(frame, 0)).toThrow(RangeError);
  expect(membersOf(swarm).connected).toEqual([]);
});

function fly(swarm, fromMs, toMs, senders) {
  for (let atMs = fromMs; atMs < toMs; atMs += 50) {
    for (const [i, [sender, placed]] of Object.entries(senders).entries())
      swarm.apply(input({ sender, placed }), atMs + i);
    swarm.expire(atMs);
  }
  return [...swarm.feeds].map(({ timing }) => toMs - timing.sampledAtMs);
}

test("a sender that freezes beside another keeps an ageing feed until its drones are lost", () => {
  const swarm = new LiveSwarm();
  fly(swarm, 0, 1000, { a: [1], b: [2] });
  expect(fly(swarm, 1000, 3000, { b: [2] })).toEqual([2050, 50]);
  expect(fly(swarm, 3000, 7000, { b: [2] })).toEqual([50]);
});

test("a sender that comes back on another port leaves no stale feed, and is no conflict", () => {
  const swarm = new LiveSwarm();
  fly(swarm, 0, 1000, { a: [1, 2] });
  expect(fly(swarm, 1000, 1500, { b: [1, 2] })).toEqual([50]);
  expect(swarm.ingests.conflict(1500)).toBeUndefined();
});

test("two senders that place one drone in turn are named, until one stops", () => {
  const swarm = new LiveSwarm();
  fly(swarm, 0, 500, { a: [1, 2], b: [2, 3], c: [4] });
  const { droneIds, params } = swarm.ingests.conflict(500);
  expect([[...droneIds], params]).toEqual([[2], { first: "a", second: "b" }]);
  fly(swarm, 500, 4000, { a: [1, 2], c: [4] });
  expect(swarm.ingests.conflict(4000)).toBeUndefined();
});

test.each([
  ["neu", [700, 200, 300]],
  ["nwu", [700, -200, 300]],
  ["enu", [200, 700, 300]],
  ["ned", [700, 200, -300]],
])("axes %s and an origin move the drones on stage at once, and later ones alike", (localAxes, [x, y, z]) => {
  const swarm = new LiveSwarm();
  const position = () => [0, 1, 2].map((axis) => swarm.drones.positionCm(7, axis));
  swarm.changeSettings({ ...swarm.settings, localAxes: "enu", localOriginCm: { x: 0, y: -900, z: 0 } });
  swarm.apply(input({ placed: [7] }), 0);
  swarm.changeSettings({ ...swarm.settings, localAxes, localOriginCm: { x: 1000, y: 0, z: 50 } });
  expect(position()).toEqual([x + 1000, y, z + 50]);
  swarm.apply(input({ placed: [7] }), 10);
  expect(position()).toEqual([x + 1000, y, z + 50]);
});

test("three senders on one drone are a conflict, and a new socket for every frame is not", () => {
  const [three, scripted] = [new LiveSwarm(), new LiveSwarm()];
  fly(three, 0, 500, { a: [1], b: [1], c: [1] });
  expect(three.ingests.conflict(500).count).toBe(1);
  for (let atMs = 0; atMs < 500; atMs += 50) fly(scripted, atMs, atMs + 50, { [atMs]: [1] });
  expect(scripted.ingests.conflict(500)).toBeUndefined();
});

test("the demo answers no roll call, and real drones of the same ids do", () => {
  const [swarm, roll] = [new LiveSwarm(), new CachedRollCall()];
  swarm.apply(input({ placed: [0, 1, 2], demo: true }), 0);
  expect(answerRollCall(swarm, undefined).expected).toBe(0);
  swarm.changeSettings({ ...swarm.settings, expectedIds: "0-1" });
  expect([...roll.of(swarm).missingIds]).toEqual([0, 1]);
  swarm.apply(input({ placed: [0, 1] }), 10);
  expect([...roll.of(swarm).missingIds]).toEqual([]);
});

test("the drones of an aircraft sender are real aircraft, for as long as it is one", () => {
  const swarm = new LiveSwarm();
  swarm.apply({ ...input({ placed: [1], colored: [2] }), fromAircraft: true }, 0);
  swarm.apply(input({ placed: [3], sender: "b" }), 0);
  expect([...swarm.fleet.aircraft.ids]).toEqual([1, 2]);
  fly(swarm, 0, 6000, { a: [1, 2] });
  expect([...swarm.fleet.aircraft.ids]).toEqual([]);
});

test("after a take-over a lost drone stays lost, and one that is never heard again becomes lost where it was", () => {
  const old = new LiveSwarm();
  old.apply(input({ placed: [1, 2, 3] }), 0);
  old.apply(input({ placed: [2, 3] }), 9000);
  old.expire(10_000);
  const [between, next] = [new LiveSwarm(), new LiveSwarm()];
  between.awaited.expect(old.awaited.list(10_000), 500);
  next.awaited.expect(between.awaited.list(500), 70_000);
  next.expire(70_000);
  expect(membersOf(next)).toEqual({ connecting: [], connected: [], lost: [1] });
  next.apply(input({ placed: [3] }), 72_000);
  expect(next.expire(74_001)).toBe(true);
  expect(membersOf(next)).toEqual({ connecting: [], connected: [3], lost: [1, 2] });
  expect(next.drones.positionCm(2, 0)).toBe(200);
});

test("a successor waits for the drones that were being heard, but not for long", () => {
  const [old, whole, partial] = [new LiveSwarm(), new LiveSwarm(), new LiveSwarm()];
  old.apply(input({ placed: [1] }), 0);
  old.apply(input({ placed: [2, 3] }), 2000);
  for (const next of [whole, partial]) {
    next.awaited.expect(old.awaited.list(2100), 0);
    next.apply(input({ placed: [3] }), 1500);
    expect(next.awaited.areReturning(1500)).toBe(true);
  }
  whole.apply(input({ placed: [2] }), 1600);
  expect([whole, partial].map(({ awaited }) => awaited.areReturning(1600))).toEqual([false, true]);
  expect(partial.awaited.areReturning(2200)).toBe(false);
});
