import { readFileSync } from "node:fs";
import { create, fromBinary, toBinary } from "@bufbuild/protobuf";
import { beforeEach, describe, expect, test } from "vitest";
import { telemetryJsonAt } from "#contract/telemetry/json.ts";
import { corpusPath, describeWithCorpus } from "#kit/corpus.ts";
import { globalPosition, heartbeat, mavlinkFrame, statusText, sysStatus } from "#kit/mavlink.ts";
import { DroneTable } from "#model/swarm/drone-table.ts";
import { TelemetrySchema } from "#proto";
import { PendingBatch } from "../batch.ts";
import { MavlinkReader } from "../reader.ts";
import { TlogReader } from "../tlog.ts";
import { KEPT_MESSAGES } from "./aircraft-messages.ts";
import { aircraftReportsOf } from "./aircraft-reports.ts";
import { Fleet } from "./fleet.ts";

const NEVER = -Infinity;
const PRE_ARM = 0x1000_0000;
const fleet = new Fleet(new DroneTable());
const { status, telemetry } = fleet.aircraft;
let reader;

beforeEach(() => {
  fleet.clear();
  reader = new MavlinkReader({ mavlinkVersion: "v2" });
});

function apply(batch, atMs) {
  const bytes = toBinary(TelemetrySchema, create(TelemetrySchema, batch.telemetry));
  fleet.apply(aircraftReportsOf(fromBinary(TelemetrySchema, bytes)), [0, 0, 0], atMs);
}

/** Returns drone 1's telemetry, as the API gives it. */
function hearAt(atMs, ...frames) {
  expect(reader.read(Buffer.concat(frames), "a:1", { port: 0, idOffset: 0 }, atMs).faults).toEqual([]);
  const batch = reader.takeBatch(Infinity);
  if (batch) apply(batch, atMs);
  return telemetryJsonAt(telemetry, 1);
}
const hear = (...frames) => hearAt(0, heartbeat(), ...frames);
const textsOf = (id) => status.messages.of(id).map(({ text }) => text);

/** Each of `values` is an offset, a `Buffer` type and a number. */
function message(id, seed, length, values, header = {}) {
  const payload = Buffer.alloc(length);
  for (const [at, type, value] of values) payload[`write${type}`](value, at);
  return mavlinkFrame(header, id, seed, payload);
}
const run = (at, type, ...values) => values.map((value, index) => [at + 4 * index, type, value]);
const bytes = (at, ...values) => values.map((value, index) => [at + index, "UInt8", value]);
const beat = (type, autopilot, mode, baseMode = 1, state = 3) =>
  message(0, 50, 9, [[0, "UInt32LE", mode], ...bytes(4, type, autopilot, baseMode, state)]);
const sensors = (present, enabled, healthy, ...extended) =>
  message(1, 124, 43, [...run(0, "UInt32LE", present, enabled, healthy), ...run(31, "UInt32LE", ...extended)]);
const radio = (dBm, header) =>
  message(
    109,
    185,
    9,
    [
      [0, "UInt16LE", 12],
      [4, "Int8", dBm],
    ],
    header,
  );

function show({
  length = 14,
  start = 0xffff_ffff,
  flags = 0xf8,
  stage = 2,
  more = 0,
  clockS = -90,
  rtk = [0, 0],
} = {}) {
  const values = [...bytes(0, 0x5b, length), [2, "UInt32LE", start], ...bytes(8, flags, stage, 0xa6, more)];
  values.push([12, "Int16LE", clockS], ...bytes(14, ...rtk));
  if (length <= 14) return message(169, 234, 18, values);
  return message(172, 22, 98, [
    ...values,
    ...run(16, "Int32LE", 465e6, 75e6),
    [44, "UInt32LE", 77],
    [48, "UInt16LE", 4],
  ]);
}

describe("the heartbeat", () => {
  test.each([
    ["Show", 2, 3, 127],
    ["RTL", 13, 3, 6],
    ["Other", 2, 3, 99],
    ["Other", 1, 3, 6],
    ["Return", 2, 12, 0x0504_0000],
    ["Position", 2, 12, 0x0003_0000],
    ["Orbit", 2, 12, 0x0103_0000],
    ["Other", 2, 0, 6],
  ])("names the mode %s for type %i, autopilot %i and number %i", (mode, type, autopilot, number) => {
    const { flight, power } = hear(beat(type, autopilot, number));
    expect([flight.mode, power.percentTrusted]).toEqual([mode, autopilot !== 3]);
  });

  test("tells of a failsafe, and gives no mode that it does not call valid", () => {
    expect(hear(beat(2, 3, 0, 0x80, 5)).flight).toMatchObject({
      armed: true,
      mode: null,
      systemState: "critical",
      failsafe: true,
    });
  });

  test("leaves all else unknown", () => {
    const flight = { failsafe: false, sensorFaults: null, preArm: null, landedState: null, fenceBreached: null };
    expect(hear()).toMatchObject({ flight, battery: null, show: null, navigation: null, radio: null });
  });
});

describe("the show status", () => {
  test("is read whole", () => {
    const frame = show({ start: (250 << 20) | 500_000, flags: 0x57, stage: 0x82, more: 0xca, rtk: [9, 1] });
    expect(hear(frame)).toMatchObject({
      show: {
        stage: "waiting",
        missing: ["show", "origin", "geofence"],
        faults: ["gpsTime", "fenceBreached", "misplaced", "offCourse", "escErrors"],
        authorisation: "rehearsal",
        startGpsMs: 500_000_250,
        clockS: -90,
      },
      flight: { bootCount: 2 },
      gpsFix: { type: "rtkFixed", satellites: 20 },
      navigation: { rtkMessages1: 8, rtkMessages2: 0, rtkAgeS: 0 },
    });
  });

  test("of old firmware has no clock, boot count or corrections, whatever follows its end", () => {
    expect(hear(show({ length: 9, flags: 0xfc, stage: 4, more: 0xff, rtk: [9, 9] }))).toMatchObject({
      show: { stage: "performing", missing: [], faults: [], authorisation: "live", startGpsMs: null, clockS: null },
      flight: { bootCount: null },
      navigation: null,
    });
  });

  test("that ends before its stage says nothing", () => {
    expect(hear(show({ length: 4 }))).toMatchObject({ show: null, gpsFix: null });
  });

  test("in its long form names the trajectory, and a new stage is none that we know", () => {
    expect(hear(show({ length: 48, stage: 13 })).show).toMatchObject({ id: 77, trajectoryIndex: 4, stage: "unknown" });
  });

  test("dates corrections from when either port last counted one", () => {
    hear();
    const ageAt = (atMs, ...rtk) => hearAt(atMs, show({ rtk })).navigation?.rtkAgeS;
    expect([ageAt(0, 0, 0), ageAt(1000, 1, 4), ageAt(2000, 1, 1), ageAt(9000, 1, 0)]).toEqual([undefined, 0, 6, 13]);
  });
});

describe("the standard messages", () => {
  test.each([
    [[0, 0, 0], { sensorFaults: null, preArm: null, motorsBlocked: null }],
    [[0x8027, 0x0025, 0x21], { sensorFaults: ["compass"], preArm: null, motorsBlocked: true }],
    [[PRE_ARM | 0x8000, PRE_ARM | 0x8000, 0x8000], { sensorFaults: [], preArm: "failing", motorsBlocked: false }],
    [[PRE_ARM, 0, PRE_ARM], { preArm: "off" }],
    [[0x9000_0000, 0x9000_0000, PRE_ARM, 1, 1, 0], { sensorFaults: ["other"], preArm: "passed" }],
  ])("sensor masks %j give %j", (masks, flight) => {
    expect(hear(sensors(...masks)).flight).toMatchObject(flight);
  });

  test("the battery's state and cells are unknown in version 1's message of a whole pack", () => {
    const cells = [10, 12, 14, 16].map((at) => [at, "UInt16LE", 3500]);
    expect(hear(message(147, 154, 54, [...cells, [40, "UInt8", 3]])).power).toMatchObject({
      cells: 4,
      state: "critical",
      faultBits: 0,
    });
    expect(hear(message(147, 154, 36, [[10, "UInt16LE", 14_000]], { version: 1 })).power).toMatchObject({
      cells: null,
      state: null,
      faultBits: null,
    });
  });

  test.each([
    [[4200, 4200, 2500, 4200], 4, 2.5],
    [[4200, 0, 4200, 4200], 4, 0],
    [[4200, 4200, 4200, 0, 0xffff], 4, 0],
    [[0, 0, 0xffff], null, null],
  ])("cells of %j mV are %s, the lowest at %s V", (cellsMv, cells, lowestCellV) => {
    const slots = cellsMv.map((mv, index) => [10 + 2 * index, "UInt16LE", mv]);
    expect(hear(message(147, 154, 54, [...slots, [40, "UInt8", 1]])).power).toMatchObject({ cells, lowestCellV });
  });

  test("each estimator gives its worst ratio, and its own meaning to flag 0x400", () => {
    const ardupilot = message(193, 71, 22, [...run(0, "FloatLE", 0.1, 0.2, 0.1, 0.9, 5), [20, "UInt16LE", 0x72f]], {
      version: 1,
    });
    const px4 = message(230, 163, 42, [...run(8, "FloatLE", NaN, 0.6, NaN, 0.2), [40, "UInt16LE", 0x73f]]);
    expect([hear(ardupilot).navigation, hear(px4).navigation]).toMatchObject([
      { estimatorRatio: 0.9, estimatorWorst: "compass", estimatorFaults: ["noPosition", "uninitialised"] },
      { estimatorRatio: 0.6, estimatorWorst: "position", estimatorFaults: ["gpsGlitch"] },
    ]);
  });

  test("vibration is ArduPilot's alone, and only a clip count that rises is dated", () => {
    const vibration = (clips) =>
      message(241, 90, 32, [...run(8, "FloatLE", 5, 61, 7), ...run(20, "UInt32LE", clips, 2)]);
    expect(hear(vibration(3)).navigation).toMatchObject({ vibrationMPerS2: 61, clipCount: 5 });
    expect(status.clippedAtMs[1]).toBe(NEVER);
    expect(hearAt(700, beat(2, 12, 0), vibration(4)).navigation.vibrationMPerS2).toBeNull();
    expect(status.clippedAtMs[1]).toBe(700);
  });

  test("the fence and the landed state are read, also when cut to one byte", () => {
    const { flight } = hear(message(162, 189, 9, bytes(4, 3, 0, 1, 2)), message(245, 130, 2, bytes(1, 4)));
    expect(flight).toMatchObject({
      fenceBreached: true,
      fenceBreachCount: 3,
      lastFenceBreach: "ceiling",
      landedState: "landing",
    });
    expect(hear(message(162, 189, 9, []), message(245, 130, 2, [])).flight).toMatchObject({
      fenceBreached: false,
      landedState: null,
    });
  });

  test("a radio on board speaks for its aircraft without keeping it alive, and no radio becomes a drone", () => {
    expect(hear(heartbeat({ system: 51 }), radio(-1)).radio).toMatchObject({ signalPercent: null, radioErrors: 12 });
    const others = [
      radio(-60, { system: 51, component: 68 }),
      radio(-60, { system: 9 }),
      radio(-60, { system: 8, component: 240 }),
    ];
    expect(hearAt(500, radio(-70, { component: 240 }), ...others).radio.signalPercent).toBe(60);
    expect([[...fleet.aircraft.ids], fleet.aircraft.heardAtMs[1]]).toEqual([[1, 51], 0]);
    expect(telemetryJsonAt(telemetry, 51).radio).toBeNull();
  });
});

describe("times", () => {
  test("each kind of report has its own, which a blank report does not renew", () => {
    hearAt(100, heartbeat(), sensors(1, 1, 1));
    hearAt(200, sysStatus({ voltageV: 12 }));
    hearAt(300, show(), sysStatus({}));
    const names = [
      "armed",
      "sensorFaults",
      "batteryVoltageV",
      "batteryPercent",
      "gpsFix",
      "showStage",
      "estimatorFaults",
    ];
    expect(names.map((name) => status.reportedAtMs[name][1])).toEqual([100, 100, 200, 100, 300, 300, NEVER]);
    fleet.clear();
    expect(status.reportedAtMs.armed[1]).toBe(NEVER);
  });

  test("a change of the boot count is a reboot, and the first count is none", () => {
    hear(show({ more: 3 }));
    expect(status.rebootedAtMs[1]).toBe(NEVER);
    hearAt(500, show({ more: 0 }));
    hearAt(1000, show({ more: 0 }));
    expect(status.rebootedAtMs[1]).toBe(500);
  });

  test("an uptime that goes back for good is a reboot, and a late copy or a leap ahead is none", () => {
    const parked = (atMs, bootMs) =>
      hearAt(atMs, globalPosition({ latitude: 46, longitude: 7, altitudeM: 500, bootMs }));
    for (const [atMs, bootMs] of [
      [0, 60_000],
      [9000, 69_000],
      [9100, 60_000],
      [9500, 69_500],
      [10_000, 200_000],
    ])
      parked(atMs, bootMs);
    expect(status.rebootedAtMs[1]).toBe(NEVER);
    for (const stepMs of [0, 500, 1000]) parked(20_000 + stepMs, 4000 + stepMs);
    expect(status.rebootedAtMs[1]).toBeGreaterThanOrEqual(20_000);
  });
});

describe("words", () => {
  test("only the latest messages are kept, and the reason for not arming until the checks pass", () => {
    const chatter = Array.from({ length: KEPT_MESSAGES.most + 1 }, (_, n) => statusText({ text: `Note ${n}` }));
    hear(sensors(PRE_ARM, PRE_ARM, 0), statusText({ text: "PreArm: Compass not calibrated" }), ...chatter);
    expect([textsOf(1).length, textsOf(1)[0]]).toEqual([KEPT_MESSAGES.most, "Note 1"]);
    expect(status.messages.preArmTextOf(1)).toBe("PreArm: Compass not calibrated");
    hear(sensors(PRE_ARM, PRE_ARM, PRE_ARM));
    expect(status.messages.preArmTextOf(1)).toBeUndefined();
  });

  test("another source's names, codes and texts arrive, also at a state that has forgotten everything", () => {
    const batch = new PendingBatch(0);
    batch.hear(7, "net-b:7");
    batch.hear(8, "二号\n机");
    batch.setErrorCodes(7, [0, 3, 251, 300]);
    batch.setErrorCodes(8, []);
    batch.addPolledPreArmText(7, "Gyros inconsistent");
    batch.addText(9, "info", "From a drone that was never heard");
    for (const atMs of [0, 1, 2]) {
      if (atMs === 1) fleet.clear();
      apply(batch.finish(), atMs);
    }
    expect(Object.fromEntries(status.names)).toEqual({ 7: "net-b:7", 8: "二号 机" });
    expect(Object.fromEntries(status.errorCodes)).toEqual({ 7: [3, 251, 300], 8: [] });
    expect([textsOf(7), textsOf(9), status.errorCodesAtMs[8]]).toEqual([["Gyros inconsistent"], [], 2]);
  });
});

describeWithCorpus("real logs", () => {
  test.each([
    ["vtol", "Land complete", { clipCount: 121 }],
    ["ardusub-qgc-bad-crc", "Frame: VECTORED_6DOF", { estimatorWorst: "compass", clipCount: 0 }],
  ])("%s.tlog gives as many messages as pymavlink finds, and its last readings", (name, lastText, navigation) => {
    const { counts } = JSON.parse(readFileSync(corpusPath(`tlog/${name}.tlog.expected.json`), "utf8"));
    const log = new TlogReader();
    const records = [...log.push(readFileSync(corpusPath(`tlog/${name}.tlog`))), ...log.end()];
    for (const { frame, timeUs } of records) reader.read(frame, "log", { port: 0, idOffset: 0 }, timeUs / 1000);
    apply(reader.takeBatch(Infinity), 0);
    expect([textsOf(1).length, textsOf(1).at(-1)]).toEqual([counts.STATUSTEXT, lastText]);
    expect(telemetryJsonAt(telemetry, 1)).toMatchObject({ flight: { mode: "Other", armed: false }, navigation });
  });
});

test("what an aircraft says just before its first heartbeat is kept", () => {
  hearAt(0, statusText({ text: "Long ago" }));
  hearAt(20_000, statusText({ text: "Booting" }), statusText({ text: "Calibrating" }));
  hearAt(21_000, heartbeat());
  expect(textsOf(1)).toEqual(["Booting", "Calibrating"]);
});
