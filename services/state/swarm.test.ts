import { create } from "@bufbuild/protobuf";
import { expect, test } from "vitest";
import { bytesOf } from "../../lib/columns/columns.ts";
import { InputFrameSchema, Mode } from "../../proto/index.ts";
import { Swarm } from "./swarm.ts";

function input({ placed = [], colored = [], demo = false }) {
  return create(InputFrameSchema, {
    demo,
    positionIds: bytesOf(Uint16Array.from(placed)),
    positionsM: bytesOf(Float32Array.from(placed.flatMap((id) => [id, 2, 3]))),
    colorIds: bytesOf(Uint16Array.from(colored)),
    colors: Uint8Array.from(colored.flatMap(() => [1, 2, 3, 4])),
  });
}

const membersOf = (swarm) =>
  Object.fromEntries(Object.entries(swarm.drones.membership).map(([status, ids]) => [status, [...ids]]));

test("a drone is connecting until it has a position, lost after the time-out, and back with new data", () => {
  const swarm = new Swarm(5);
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
  const swarm = new Swarm(5);
  swarm.apply(input({ placed: [1, 2, 3] }), 0);
  swarm.apply(input({ placed: [3], colored: [1] }), 1900);
  expect(swarm.withStalePosition(1999)).toEqual([]);
  expect(swarm.withStalePosition(2001)).toEqual([1]);
});

test("real data replaces the demo and inherits nothing from it", () => {
  const swarm = new Swarm(5);
  swarm.apply(input({ placed: [0, 1, 2], colored: [0, 1, 2], demo: true }), 0);
  swarm.apply(input({ placed: [1] }), 10);
  expect(membersOf(swarm)).toEqual({ connecting: [], connected: [1], lost: [] });
  expect(swarm.drones.colorOf(1) >>> 0).toBe(0xffffffff);
  expect([...swarm.feeds.keys()]).toEqual([Mode.LIVE]);
});

test("a frame whose columns disagree changes nothing", () => {
  const swarm = new Swarm(5);
  const frame = { ...input({ placed: [1], colored: [1] }), colors: new Uint8Array(3) };
  expect(() => swarm.apply(frame, 0)).toThrow(RangeError);
  expect(membersOf(swarm).connected).toEqual([]);
});
