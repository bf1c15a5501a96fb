import { create, fromBinary } from "@bufbuild/protobuf";
import { expect, test } from "vitest";
import { NO_DMX, withDmxChange } from "#contract/stream/dmx-levels.ts";
import { StationMessageSchema, StreamMessageSchema } from "#proto";
import { Broadcast } from "./broadcast.ts";
import { Station } from "./station.ts";

function join(broadcast: Broadcast, wantsDmx: boolean) {
  const got = { levels: NO_DMX, changes: [] as number[][] };
  const socket = {
    bufferedAmount: 0,
    send(bytes: Uint8Array) {
      const { body } = fromBinary(StreamMessageSchema, bytes);
      if (body.case !== "dmx") return;
      got.levels = withDmxChange(got.levels, body.value);
      got.changes.push(body.value.changed);
    },
  };
  const station = new Station(socket);
  station.receive(create(StationMessageSchema, { wantsDmx }));
  broadcast.join(station);
  return { got, socket, station };
}

test("DMX goes to those who ask, and on a slow link gives way to the swarm, with only the latest once a second", () => {
  let nowMs = 1000;
  const broadcast = new Broadcast(() => nowMs);
  const [quick, slow, other] = [true, true, false].map((wantsDmx) => join(broadcast, wantsDmx));
  const [a, b, c] = [1, 2, 3].map((level) => new Uint8Array(512).fill(level));
  const show = (byUniverse: Record<number, Uint8Array>) =>
    broadcast.dmx(new Map(Object.entries(byUniverse).map(([universe, slots]) => [Number(universe), slots])));
  show({ 1: a, 2: a, 3: a });
  slow.socket.bufferedAmount = 500_000;
  show({ 1: b, 2: a, 3: a });
  show({ 1: c, 2: a });
  expect(slow.station.canTakeFrame(nowMs)).toBe(true);
  nowMs += 1000;
  broadcast.tick();
  expect(quick.got.changes).toEqual([[], [1, 2, 3], [1], [1]]);
  expect(slow.got.changes).toEqual([[], [1, 2, 3], [1]]);
  expect([...slow.got.levels]).toEqual([
    [1, c],
    [2, a],
  ]);
  expect(other.got.changes).toEqual([]);
});
