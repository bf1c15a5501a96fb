import { create } from "@bufbuild/protobuf";
import { expect, test } from "vitest";
import { bytesOf } from "#core/drones/columns.ts";
import { BackendFrameSchema, Mode } from "#proto";
import { SwarmState } from "./swarm-state.ts";

const IDS = Uint16Array.of(1, 2);

function driving(mode: Mode) {
  const state = new SwarmState();
  state.driven.take(IDS, { name: "backend", mode }, state.live.drones, 0);
  const send = (fields: object) => {
    const frame = { backend: "backend", ids: bytesOf(IDS), positionsCm: bytesOf(new Float32Array(6)), ...fields };
    state.driven.apply(create(BackendFrameSchema, frame), 0);
  };
  return {
    send,
    turn: (...anglesDeg: number[]) => send({ attitudesDeg: bytesOf(Float32Array.from(anglesDeg)) }),
    anglesOf: (id: number) => [0, 1, 2].map((axis) => state.attitudeDeg(id, axis)),
    haveColors: () => Array.from(IDS, (id) => state.tableOf(id).hasColor(id)),
  };
}

test("a backend's level drone is level, and one that it gives only a position has no attitude and no colour", () => {
  const { send, turn, anglesOf, haveColors } = driving(Mode.SIMULATED);
  turn(0, 0, 0, 0, 0, 0);
  expect(anglesOf(1)).toEqual([0, 0, 0]);
  send({});
  expect(anglesOf(1)).toEqual([NaN, NaN, NaN]);
  expect(haveColors()).toEqual([false, false]);
});

test("a show's angle is unreported until it has been something other than 0", () => {
  const { turn, anglesOf } = driving(Mode.PLAYBACK);
  turn(0, 0, 0, 0, 0, 90);
  expect([anglesOf(1), anglesOf(2)]).toEqual([
    [NaN, NaN, NaN],
    [NaN, NaN, 90],
  ]);
  turn(5, 0, 0, 0, 0, 90);
  turn(0, 0, 0, 0, 0, 0);
  expect([anglesOf(1), anglesOf(2)]).toEqual([
    [0, 0, 0],
    [NaN, NaN, 0],
  ]);
});

test("a replay tells a white drone from one that had reported no colour", () => {
  const { send, haveColors } = driving(Mode.PLAYBACK);
  const times = bytesOf(new Int32Array(2));
  const replay = { placedAtMs: times, heardAtMs: times, colorlessIds: bytesOf(Uint16Array.of(2)) };
  send({ colors: new Uint8Array(8).fill(255), replay });
  expect(haveColors()).toEqual([true, false]);
  send({ colors: new Uint8Array(8).fill(9), replay });
  expect(haveColors()).toEqual([true, true]);
});
