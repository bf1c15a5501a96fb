import { create, fromBinary } from "@bufbuild/protobuf";
import { expect, test } from "vitest";
import { StationMessageSchema, StreamMessageSchema } from "#proto";
import { Seat } from "./seat.ts";
import { Station } from "./station.ts";

function seated() {
  const clock = { nowMs: 1000 };
  const sent: (string | undefined)[] = [];
  const send = (bytes: Uint8Array) => sent.push(fromBinary(StreamMessageSchema, bytes).body.case);
  const socket = { bufferedAmount: 0, send };
  const arrival = { label: { id: "a", name: "Desk" }, person: undefined, address: "127.0.0.1" };
  return { clock, sent, socket, seat: new Seat(new Station(socket), arrival, () => clock.nowMs) };
}

test("lag is the round trip, and grows while a station is silent", () => {
  const { clock, seat } = seated();
  expect(seat.lagMs).toBeUndefined();
  clock.nowMs = 1040;
  seat.hear(create(StationMessageSchema, { acknowledgedMs: 1000 }));
  clock.nowMs = 1200;
  expect(seat.lagMs).toBe(40);
  clock.nowMs = 4000;
  expect(seat.lagMs).toBe(3000);
});

test("little waits for a station that does not read", () => {
  const { sent, socket, seat } = seated();
  socket.bufferedAmount = 1e9;
  for (let turn = 0; turn < 100; turn++) {
    seat.tell({ case: "push", value: {} });
    seat.tell({ case: "camera", value: {} });
  }
  expect(sent).toEqual([]);
  socket.bufferedAmount = 0;
  seat.flush();
  expect(sent).toEqual([...Array(8).fill("push"), "camera"]);
});

test("a camera goes on only if it is valid, and under the station's own id and name", () => {
  const { seat } = seated();
  seat.setFollowed(true);
  const passed = (viewJson: string) => {
    seat.hear(create(StationMessageSchema, { camera: { viewJson, stationId: "other", name: "Other" } }));
    return seat.takeCamera();
  };
  expect(passed('{"camera":"top"}')).toMatchObject({ stationId: seat.id, name: "Desk" });
  for (const bad of ["{", "null", '{"camera":{"headingDeg":1e999,"pitchDeg":0}}']) expect(passed(bad)).toBeUndefined();
});
