import fc from "fast-check";
import { describe, expect, test } from "vitest";
import {
  attitude,
  droneHeader,
  globalPosition,
  gpsRaw,
  heartbeat,
  localPosition,
  mavlinkFrame,
  skybrushStatus,
  sysStatus,
} from "#kit/mavlink.ts";
import { rowsOf } from "#kit/telemetry.ts";
import { PositionKind } from "#proto";
import { COMPONENT_EXPIRY_MS, MAX_COMPONENTS } from "./components.ts";
import { checksum } from "./crc.ts";
import { MESSAGES } from "./messages.ts";
import { MavlinkReader } from "./reader.ts";

const { GLOBAL, RAW_GPS, LOCAL } = PositionKind;
const SYDNEY = { latitude: -33.8568, longitude: 151.2153, altitudeM: 30.5 };
const near = (...values) => values.map((value) => expect.closeTo(value, 3));
const unknownMessage = (header = {}) => mavlinkFrame(header, 0x10021, 0, Buffer.from([1, 2, 3]));

function setUp(mavlinkVersion = "v2") {
  const reader = new MavlinkReader({ mavlinkVersion });
  const read = (frames, { sender = "a:1", port = 0, idOffset = 0, atMs = 0 } = {}) =>
    reader.read(Buffer.concat([frames].flat()), sender, { port, idOffset }, atMs);
  const take = () => {
    const batch = reader.takeBatch(Infinity);
    return batch && rowsOf(batch);
  };
  return { reader, read, take };
}

function readAll(...frames) {
  const { reader, read, take } = setUp();
  return { ...read(frames), ...take(), unknownMessages: reader.unknownMessages };
}

describe("framing", () => {
  test("the checksum is CRC-16/MCRF4XX", () => {
    expect(checksum(Buffer.from("12345678"), 0, 8, "9".charCodeAt(0))).toBe(0x6f91);
  });

  test("one datagram may mix v1, v2, signed and unknown frames", () => {
    const frames = [heartbeat({ system: 200, version: 1 }), heartbeat({ system: 2, signed: true }), unknownMessage()];
    expect(readAll(...frames, heartbeat({ system: 3 }))).toMatchObject({
      packets: 4,
      faults: [],
      heard: [200, 2, 3],
      unknownMessages: 1,
    });
  });

  test("a payload cut inside a field reads as zeros, not as the frame before it", () => {
    const cut = globalPosition({ ...SYDNEY, relativeAltitudeM: 10, headingDeg: 0 });
    expect(cut[1]).toBe(18);
    const { positions } = readAll(globalPosition({ ...SYDNEY, relativeAltitudeM: -1, headingDeg: 90 }), cut);
    expect(positions[1]).toEqual([1, GLOBAL, -33.8568, 151.2153, 30.5, 10, 0]);
  });

  test("a payload longer than we know is read", () => {
    expect(readAll(mavlinkFrame({}, 0, 50, Buffer.alloc(255, 3)))).toMatchObject({ faults: [], heard: [1] });
  });

  test.each([
    ["mavlinkBadChecksum", heartbeat().fill(9, 12, 13)],
    ["mavlinkIncompatible", heartbeat().fill(2, 2, 3)],
    ["mavlinkTruncated", heartbeat().fill(200, 1, 2)],
    ["mavlinkNoFrame", Buffer.from("noise")],
    ["mavlinkNoFrame", Buffer.concat([unknownMessage(), Buffer.from([0])])],
  ])("%s is one error, and the next frame is still read", (fault, bad) => {
    expect(readAll(bad, heartbeat({ system: 9 }))).toMatchObject({
      packets: 2,
      faults: [fault],
      heard: [9],
      unknownMessages: 0,
    });
  });

  test.each([
    ["v1", ["mavlinkV2Refused"], [1]],
    ["none", ["mavlinkOff", "mavlinkOff"], undefined],
  ])("mavlinkVersion %s refuses with a reason", (version, faults, heard) => {
    const { read, take } = setUp(version);
    expect(read([heartbeat({ version: 1 }), heartbeat({ system: 2 })]).faults).toEqual(faults);
    expect(take()?.heard).toEqual(heard);
  });

  test("no datagram throws, and none yields an impossible value", () => {
    const bytes = fc.uint8Array({ maxLength: 70, size: "max" });
    const checked = fc
      .tuple(fc.constantFrom(...Object.values(MESSAGES)), bytes, fc.constantFrom(1, 2), fc.boolean())
      .map(([{ id, seed }, payload, version, isShow]) =>
        mavlinkFrame({ version }, id, seed, isShow ? payload.fill(0x5b, 0, 1) : payload),
      );
    const cut = fc.tuple(checked, fc.nat(20)).map(([frame, length]) => frame.subarray(0, length));
    const property = fc.property(fc.array(fc.oneof(bytes, checked, checked, cut)), (pieces) => {
      const { packets, positions, attitudes } = readAll(heartbeat(), ...pieces);
      expect(packets).toBeGreaterThan(0);
      for (const [, kind, a, b, c] of positions) {
        expect(Number.isFinite(a + b + c) && (kind === LOCAL || (Math.abs(a) <= 90 && Math.abs(b) <= 180))).toBe(true);
      }
      for (const [, roll, pitch, yaw] of attitudes) {
        expect(Math.max(Math.abs(roll), Math.abs(pitch), Math.abs(yaw - 180))).toBeLessThanOrEqual(180);
      }
    });
    fc.assert(property, { numRuns: 500 });
  });
});

describe("values", () => {
  test("each kind of position comes with its kind, and local down becomes up", () => {
    const { positions, gpsFix, satellites } = readAll(
      globalPosition({ ...SYDNEY, relativeAltitudeM: 2 }),
      gpsRaw({ ...SYDNEY, fix: 5, satellites: 18 }),
      localPosition({ northM: 1, eastM: -2, downM: -3 }),
    );
    expect(positions).toEqual([
      [1, GLOBAL, -33.8568, 151.2153, 30.5, 2, NaN],
      [1, RAW_GPS, -33.8568, 151.2153, 30.5, NaN, NaN],
      [1, LOCAL, 1, -2, 3, NaN, NaN],
    ]);
    expect([gpsFix, satellites]).toEqual([[[1, 5]], [[1, 18]]]);
  });

  test.each([
    ["GPS_RAW_INT below a 2D fix", gpsRaw({ ...SYDNEY, fix: 1 })],
    ["a compact latitude above 90°", skybrushStatus({ rgb: [0, 0, 0], position: { ...SYDNEY, latitude: 214 } })],
  ])("%s is passed on as 0, 0", (_, frame) => {
    const { positions, faults } = readAll(frame);
    expect([positions[0].slice(2, 4), faults]).toEqual([[0, 0], []]);
  });

  test("impossible values are errors and are left out", () => {
    const { faults, positions, attitudes } = readAll(
      globalPosition({ ...SYDNEY, latitude: 91 }),
      localPosition({ northM: NaN, eastM: 0, downM: 0 }),
      attitude({ yawDeg: Infinity }),
    );
    expect([faults, positions, attitudes]).toEqual([Array(3).fill("mavlinkBadValue"), [], []]);
  });

  test("yaw runs from 0 to 360°", () => {
    expect(readAll(heartbeat(), attitude({ rollDeg: -20, pitchDeg: 10, yawDeg: -90 })).attitudes).toEqual([
      near(1, -20, 10, 270),
    ]);
  });

  test("SYS_STATUS gives the battery, and a blank one replaces nothing", () => {
    const rows = readAll(heartbeat(), sysStatus({ batteryPercent: 87, voltageV: 15.5 }), sysStatus({}));
    expect(rows).toMatchObject({ batteryPercent: [[1, 87]], batteryVoltageV: [[1, 15.5]] });
  });

  test("0 V, as from an autopilot without a battery monitor, is no voltage", () => {
    const rows = readAll(heartbeat(), sysStatus({ voltageV: 0 }), sysStatus({ voltageV: 15.5 }));
    expect(rows.batteryVoltageV).toEqual([[1, 15.5]]);
  });

  test("BATTERY_STATUS sums its cells, and neither a second battery nor a blank SYS_STATUS overwrites it", () => {
    const battery = (id, percent) => {
      const payload = Buffer.alloc(54).fill(0xff, 10, 30);
      for (const at of [10, 12, 41]) payload.writeUInt16LE(4000, at);
      payload.set([id, 0, 0, percent], 32);
      return mavlinkFrame({}, 147, 154, payload);
    };
    expect(readAll(heartbeat(), battery(0, 60), battery(1, 99), sysStatus({}))).toMatchObject({
      batteryPercent: [[1, 60]],
      batteryVoltageV: [[1, 12]],
    });
  });

  test("Skybrush's status gives the colour and fix, and its compact form the position", () => {
    const position = { ...SYDNEY, relativeAltitudeM: 12, headingDeg: 45 };
    expect(
      readAll(skybrushStatus({ rgb: [255, 255, 255], position }), skybrushStatus({ rgb: [8, 4, 16], fix: 3 })),
    ).toMatchObject({
      colors: [
        [1, 248, 252, 248, 255],
        [1, 8, 4, 16, 255],
      ],
      gpsFix: [
        [1, 6],
        [1, 3],
      ],
      satellites: [
        [1, 21],
        [1, 21],
      ],
      positions: [[1, GLOBAL, -33.8568, 151.2153, 30.5, 12, 45]],
    });
  });

  test("another maker's DATA16 is no colour", () => {
    expect(readAll(heartbeat(), mavlinkFrame({}, 169, 234, Buffer.alloc(18, 14))).colors).toEqual([]);
  });
});

describe("who is a drone", () => {
  test.each([
    [6, 0],
    [18, 3],
    [30, 0],
    [2, 8],
  ])("type %i with autopilot %i is none, even with a position", (type, autopilot) => {
    const { read, take } = setUp();
    expect(read([heartbeat({ type, autopilot }), globalPosition(SYDNEY)])).toMatchObject({
      isFromVehicle: false,
      faults: [],
    });
    expect(take()).toBeUndefined();
  });

  test("other messages count as heard only once a position or heartbeat has come", () => {
    const { read, take } = setUp();
    read([attitude({}), sysStatus({}), unknownMessage(), sysStatus({ system: 255, component: 0 })]);
    expect(take()).toBeUndefined();
    read(globalPosition(SYDNEY));
    take();
    read(unknownMessage());
    expect(take().heard).toEqual([1]);
  });

  test("the id is (component − 1) × 256 + system + offset, and must be a drone id", () => {
    const { read, take } = setUp();
    read(heartbeat({ system: 255, component: 255 }), { idOffset: 256 });
    read(heartbeat({ system: 7, component: 2 }), { idOffset: 1000 });
    expect(read(heartbeat({ system: 255, component: 255 }), { idOffset: 257 }).faults).toEqual(["mavlinkBadId"]);
    expect(read(heartbeat({ system: 255, component: 0 })).faults).toEqual(["mavlinkBadId"]);
    expect(take().heard).toEqual([65_535, 1263]);
  });

  test("the components followed are bounded, and silent ones make room", () => {
    const { reader, read } = setUp();
    for (let n = 0; n < MAX_COMPONENTS; n++) reader.components.hear(1 + (n >> 16), n & 255, (n >> 8) & 255, true, 0);
    expect(read(heartbeat()).faults).toEqual(["mavlinkTooManySystems"]);
    reader.components.expire(COMPONENT_EXPIRY_MS);
    expect([read(heartbeat()).faults, reader.components.size]).toEqual([[], 1]);
  });
});

describe("loss", () => {
  test("exactly the dropped frames are lost, over all drones, message types and wraps", () => {
    const step = fc.record({
      id: fc.constantFrom(1, 2, 257),
      dropped: fc.nat(40),
      write: fc.constantFrom(heartbeat, sysStatus, unknownMessage),
    });
    const property = fc.property(fc.array(step, { minLength: 1, maxLength: 80, size: "max" }), (steps) => {
      const { reader, read } = setUp();
      const sequences = new Map();
      let lost = 0;
      for (const { id, dropped, write } of steps) {
        if (sequences.has(id)) lost += dropped;
        sequences.set(id, (sequences.get(id) ?? 0) + dropped + 1);
        read(write({ ...droneHeader(id), sequence: sequences.get(id) % 256 }));
      }
      expect(reader.loss()).toEqual({ lost, received: steps.length });
    });
    fc.assert(property);
  });

  test("a gap shows at 1 Hz, a late frame takes it back, and a reboot is none", () => {
    const { reader, read } = setUp();
    const lostAfter = (sequence, atMs) => read(heartbeat({ sequence }), { atMs }) && reader.loss().lost;
    expect([lostAfter(10, 0), lostAfter(13, 3000), lostAfter(12, 3001), lostAfter(0, 20_000)]).toEqual([0, 2, 1, 1]);
  });

  test.each([
    ["two senders", [{ sender: "a:1" }, { sender: "b:1" }]],
    ["three senders", [{ sender: "a:1" }, { sender: "b:1" }, { sender: "c:1" }]],
    ["two ports", [{ port: 1 }, { port: 2 }]],
  ])("%s with one system id invent none", (_, routes) => {
    const { reader, read } = setUp();
    for (let n = 0; n < 300; n++) {
      for (const [index, route] of routes.entries()) read(heartbeat({ sequence: (n + 70 * index) % 256 }), route);
    }
    expect(reader.loss()).toEqual({ lost: 0, received: 300 * routes.length });
  });

  test("a camera's gaps are loss, and a ground station's are not", () => {
    const { reader, read } = setUp();
    for (const sequence of [0, 4]) {
      read(heartbeat({ system: 1, component: 100, type: 30, autopilot: 8, sequence }));
      read(heartbeat({ system: 255, component: 190, type: 6, autopilot: 8, sequence: sequence * 10 }));
      read(unknownMessage({ system: 255, component: 0, sequence: sequence * 10 }));
    }
    expect(reader.loss().lost).toBe(3);
  });

  test("refused v2 frames leave no gaps among the v1 frames", () => {
    const { reader, read } = setUp("v1");
    read([1, 2, 1].map((version, sequence) => heartbeat({ version, sequence })));
    expect(reader.loss().lost).toBe(0);
  });
});
