import { create, fromBinary } from "@bufbuild/protobuf";
import { expect, test } from "vitest";
import { StationMessageSchema, StreamMessageSchema } from "#proto";
import { Station } from "./station.ts";
import { StationSession } from "./station-session.ts";

function seated() {
  const clock = { nowMs: 1000 };
  const sent: (string | undefined)[] = [];
  const send = (bytes: Uint8Array) => sent.push(fromBinary(StreamMessageSchema, bytes).body.case);
  const socket = { bufferedAmount: 0, send };
  const identity = { label: { id: "a", name: "Desk" }, person: undefined, address: "127.0.0.1" };
  return { clock, sent, socket, session: new StationSession(new Station(socket), identity, () => clock.nowMs) };
}

test("lag is the round trip, and grows while a station is silent", () => {
  const { clock, session } = seated();
  expect(session.lagMs).toBeUndefined();
  clock.nowMs = 1040;
  session.receive(create(StationMessageSchema, { acknowledgedMs: 1000 }));
  clock.nowMs = 1200;
  expect(session.lagMs).toBe(40);
  clock.nowMs = 4000;
  expect(session.lagMs).toBe(3000);
});

test("little waits for a station that does not read", () => {
  const { sent, socket, session } = seated();
  socket.bufferedAmount = 1e9;
  for (let turn = 0; turn < 100; turn++) {
    session.send({ case: "push", value: {} });
    session.send({ case: "camera", value: {} });
  }
  expect(sent).toEqual([]);
  socket.bufferedAmount = 0;
  session.flush();
  expect(sent).toEqual([...Array(8).fill("push"), "camera"]);
});

test("a camera goes on only if it is valid, and under the station's own id and name", () => {
  const { session } = seated();
  session.setFollowed(true);
  const passed = (view) => {
    session.receive(create(StationMessageSchema, { camera: { view, stationId: "other", name: "Other" } }));
    return session.takeCamera();
  };
  expect(passed({ camera: "top" })).toMatchObject({ stationId: session.id, name: "Desk" });
  for (const bad of [undefined, { camera: null }, { camera: { headingDeg: Infinity, pitchDeg: 0 } }])
    expect(passed(bad)).toBeUndefined();
});
