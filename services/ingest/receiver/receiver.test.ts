import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { LdlinkWriter } from "#formats/ldlink/writer.ts";
import { BATCH_MS, LARGE_FLEET } from "#formats/mavlink/batch.ts";
import { FRAGMENT_EXPIRY_MS, MAX_FRAGMENTS } from "#formats/mavlink/reader.ts";
import { droneHeader, globalPosition, heartbeat, mavlinkFrame } from "#kit/mavlink.ts";
import { rowsOf } from "#kit/telemetry.ts";
import { Receiver } from "./receiver.ts";
import { ReceiverProblems } from "./receiver-problems.ts";
import { MAX_SENDERS } from "./sender-table.ts";

const from = (port) => ({ address: "127.0.0.1", port });
const position = (id, sequence = 0) =>
  globalPosition({ ...droneHeader(id), sequence, latitude: 1, longitude: 2, altitudeM: 3 });
const ldlinkFrame = () =>
  new LdlinkWriter().frame(
    { count: 1, ids: new Uint16Array(1), positionsM: new Float32Array(3), colors: new Uint8Array(4) },
    {},
  );

function setUp() {
  const batches = [];
  const output = {
    frame: vi.fn(),
    command() {},
    answerPoll() {},
    realData: vi.fn(),
    telemetry: (batch) => batches.push(rowsOf(batch)),
  };
  const settings = { universeZero: "auto", mavlinkVersion: "v2" };
  const receiver = new Receiver(output, settings, 0);
  const sources = () => Array.from(receiver.senders, (sender) => sender.toSource("", 0));
  return { receiver, output, settings, batches, sources };
}

test("the MAVLink of all senders leaves as one batch when its time is up", () => {
  const { receiver, batches } = setUp();
  expect(receiver.receive(position(1), from(1), 100)).toBe(100 + BATCH_MS);
  expect(receiver.receive(position(2), { address: "::1", port: 2 }, 105)).toBe(100 + BATCH_MS);
  expect([receiver.expireFrames(109), batches]).toEqual([100 + BATCH_MS, []]);
  expect(receiver.expireFrames(100 + BATCH_MS)).toBe(Infinity);
  expect(batches).toMatchObject([{ heard: [1, 2], positionSenders: ["127.0.0.1:1", "[::1]:2"] }]);
});

test("a large fleet's batches are longer", () => {
  const { receiver } = setUp();
  for (let id = 1; id <= LARGE_FLEET.components; id++) receiver.receive(position(id), from(1), 0);
  expect(receiver.expireFrames(BATCH_MS)).toBe(Infinity);
  expect(receiver.receive(position(1, 1), from(1), 100)).toBe(100 + LARGE_FLEET.batchMs);
});

test("steady traffic cannot hold a batch back", () => {
  const { receiver, batches } = setUp();
  for (let nowMs = 0; nowMs <= BATCH_MS; nowMs++) receiver.receive(position(1, nowMs), from(1), nowMs);
  expect(batches).toHaveLength(1);
});

test("an aircraft ends the demo, and a ground station does not", () => {
  const { receiver, output } = setUp();
  receiver.receive(heartbeat({ system: 255, component: 190, type: 6, autopilot: 8 }), from(1), 0);
  expect(output.realData).not.toHaveBeenCalled();
  receiver.receive(heartbeat(), from(1), 0);
  expect(output.realData).toHaveBeenCalled();
});

test("a source shows its version, loss and errors, and a change of mavlinkVersion applies at once", () => {
  const { receiver, settings, sources } = setUp();
  for (const sequence of [0, 1, 3]) receiver.receive(heartbeat({ version: 1, sequence }), from(1), 0);
  settings.mavlinkVersion = "none";
  receiver.receive(heartbeat({ version: 1, sequence: 4 }), from(1), 0);
  const traffic = { packets: 4, lostPackets: 1, lossPercent: 25, errors: { mavlinkOff: 1 } };
  expect(sources()).toMatchObject([
    { protocol: "mavlink", version: 1, traffic, lastError: expect.stringContaining("mavlinkVersion") },
  ]);
});

test("a MAVLink port adds its offset and reads no LDLink", () => {
  const { receiver, output, batches } = setUp();
  const input = { port: 14_550, idOffset: 500, mavlinkOnly: true };
  for (const datagram of [position(1), ldlinkFrame()[0]]) receiver.receive(datagram, from(1), 0, false, input);
  receiver.expireFrames(Infinity);
  expect([batches[0].heard, receiver.meter.errors, output.frame.mock.calls]).toEqual([
    [501],
    { mavlinkNoFrame: 1 },
    [],
  ]);
});

test("a datagram that starts in mid-frame is read on the LDLink port too", () => {
  const { receiver, batches } = setUp();
  receiver.receive(Buffer.concat([position(1).subarray(5), position(2)]), from(1), 0);
  receiver.expireFrames(Infinity);
  expect(batches[0].heard).toEqual([2]);
});

test("a fleet with more addresses than the table holds is all read, with its loss, and displaces only junk", () => {
  const { receiver, batches, sources } = setUp();
  const ids = Array.from({ length: 1000 }, (_, id) => id);
  receiver.receive(ldlinkFrame()[0], from(5000), 0);
  receiver.receive(Buffer.from("junk"), from(5001), 0);
  for (const id of ids) receiver.receive(position(id, 0), from(id), 1);
  const listed = [...receiver.senders];
  for (const id of ids) receiver.receive(position(id, 2), from(id), 2);
  expect([...receiver.senders].every((sender, index) => sender === listed[index])).toBe(true);
  expect(sources().map(({ protocol }) => protocol)).toEqual(["ldlink", ...Array(MAX_SENDERS - 1).fill("mavlink")]);
  receiver.expireFrames(Infinity);
  expect([batches[0].heard, receiver.loss().lost]).toEqual([ids, 1000]);

  receiver.receive(ldlinkFrame()[0], from(5002), 3);
  expect(sources().filter(({ protocol }) => protocol === "ldlink")).toHaveLength(2);
});

test("an aircraft that says it is simulated is a problem while it is heard, and a real one is none", () => {
  const { receiver } = setUp();
  const raised = {};
  const watch = new ReceiverProblems({ report: (code, details) => Object.assign(raised, { [code]: details }) });
  const senderAt = (nowMs, baseMode) => {
    receiver.receive(mavlinkFrame({}, 0, 50, Buffer.from([0, 0, 0, 0, 2, 3, baseMode, 3, 3])), from(7), nowMs);
    watch.check(receiver, { receiveBufferBytes: 1e6, kernelDrops: {} }, nowMs);
    return raised.simulatedAircraft?.params.sender;
  };
  expect([senderAt(0, 0x81), senderAt(1000, 0x21), senderAt(7000, 0x81)]).toEqual([
    undefined,
    "127.0.0.1:7",
    undefined,
  ]);
});

test("MAVLink loss is a problem of its own that names the sender", () => {
  const { receiver } = setUp();
  const raised = {};
  const watch = new ReceiverProblems({
    report: (code, details) => details?.count > 0 && Object.assign(raised, { [code]: details }),
  });
  for (const sequence of [0, 4]) receiver.receive(position(1, sequence), from(7), 0);
  for (const nowMs of [250, 500]) watch.check(receiver, { receiveBufferBytes: 1e6, kernelDrops: {} }, nowMs);
  expect(raised).toEqual({ mavlinkPacketLoss: { count: 3, params: { sender: "127.0.0.1:7" } } });
});

test("any datagram on either kind of port is counted, and none throws", () => {
  const { receiver } = setUp();
  const property = fc.property(
    fc.constantFrom([], [0xfd], [0xfe]),
    fc.uint8Array({ maxLength: 300, size: "max" }),
    fc.boolean(),
    (start, rest, mavlinkOnly) => {
      const before = receiver.meter.packets.total;
      receiver.receive(Buffer.from([...start, ...rest]), from(1), 0, false, { port: 1, idOffset: 0, mavlinkOnly });
      receiver.sample(FRAGMENT_EXPIRY_MS);
      return receiver.meter.packets.total > before;
    },
  );
  fc.assert(property, { examples: [[[], new Uint8Array(), true]] });
});

const SPLIT = readFileSync(new URL("../../../test/fixtures/faults/split-64.mavlink", import.meta.url));

function sendInPieces(receiver, bytes, size, ports, skips = (_offset) => false) {
  for (let offset = 0; offset < bytes.length; offset += size) {
    if (!skips(offset))
      for (const port of ports) receiver.receive(bytes.subarray(offset, offset + size), from(port), 0);
  }
  receiver.expireFrames(Infinity);
  receiver.sample(FRAGMENT_EXPIRY_MS);
}

test.each([1, 7, 39, 64, 500])("frames that a bridge cuts into datagrams of %i bytes are all read", (size) => {
  const { receiver, batches, sources } = setUp();
  sendInPieces(receiver, SPLIT, size, [1, 2]);
  expect(batches[0].positions).toHaveLength(40);
  const whole = { protocol: "mavlink", traffic: { packets: 40, parseErrors: 0, lostPackets: 0 } };
  expect(sources()).toMatchObject([whole, whole]);
});

test("a lost datagram costs only the frames that it was part of", () => {
  const { receiver, batches } = setUp();
  sendInPieces(receiver, SPLIT, 64, [1], (offset) => offset === 640);
  expect([batches[0].positions.length, receiver.meter.parseErrors, receiver.loss().lost]).toEqual([38, 1, 2]);
});

test("a frame whose rest never comes is an error, and so many are not all kept", () => {
  const { receiver } = setUp();
  for (let port = 0; port < MAX_FRAGMENTS + 5; port++) receiver.receive(SPLIT.subarray(0, 20), from(port), 0);
  expect(receiver.meter.parseErrors).toBe(5);
  receiver.sample(FRAGMENT_EXPIRY_MS);
  expect(receiver.meter.parseErrors).toBe(MAX_FRAGMENTS + 5);
});
