import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { create, fromBinary, toBinary } from "@bufbuild/protobuf";
import pino from "pino";
import { beforeEach, describe, expect, onTestFinished, test } from "vitest";
import { healthById, healthFromWire, healthToWire } from "#contract/health/fleet-health.ts";
import { REASON_CODES } from "#contract/health/reasons.ts";
import { DEFAULT_THRESHOLDS } from "#contract/health/thresholds.ts";
import { ProblemBoard } from "#contract/problems/board.ts";
import { bitsOf, codesOf } from "#contract/telemetry/field.ts";
import { TELEMETRY } from "#contract/telemetry/fields.ts";
import { createDemoPlayer } from "#engines/demo/demo-player.ts";
import { parseFaultOrder } from "#engines/training/fault-orders.ts";
import { TrainingFleet } from "#engines/training/training-fleet.ts";
import { PendingBatch } from "#formats/mavlink/batch.ts";
import { MavlinkReader } from "#formats/mavlink/reader.ts";
import { InputFrameSchema, PositionKind } from "#proto";
import { Metrics } from "#runtime/service/metrics.ts";
import { DataFolder } from "#runtime/storage/data-folder.ts";
import { DEFAULT_SETTINGS, LiveSwarm } from "../swarm/live-swarm.ts";
import { keepAlarms } from "./alarm-store.ts";
import { exposeHealth } from "./health-metrics.ts";
import { HealthMonitor } from "./health-monitor.ts";
import { ReasonSet } from "./reason-set.ts";

const STAGE = codesOf(TELEMETRY.showStage);
const MODE = codesOf(TELEMETRY.flightMode);
const PARKED = { armed: 0, batteryVoltageV: 11.9, batteryPercentTrusted: 0, fix: 6 };
const PERFORMING = { ...PARKED, armed: 1, flightMode: MODE.Show, showStage: STAGE.performing };

const swarm = new LiveSwarm();
let board;
let monitor;
let nowMs;

beforeEach(() => {
  swarm.clear();
  swarm.changeSettings(DEFAULT_SETTINGS);
  board = new ProblemBoard(pino({ level: "silent" }));
  monitor = new HealthMonitor(swarm, board);
  nowMs = 1000;
});

function apply({ telemetry }) {
  const bytes = toBinary(InputFrameSchema, create(InputFrameSchema, { telemetry }));
  swarm.apply(fromBinary(InputFrameSchema, bytes), nowMs);
}

function wait(seconds) {
  nowMs += seconds * 1000;
  swarm.expire(nowMs);
  return monitor.review(nowMs);
}

/** Returns its state and reasons a second later. */
function hear({ fix, codes, upM, ...rows }, id = 1) {
  const batch = new PendingBatch(nowMs);
  batch.hear(id);
  if (fix !== undefined) batch.addFix(id, fix, 20, Number.NaN);
  if (upM !== undefined)
    batch.addPosition(id, PositionKind.GLOBAL, "a:1", [40, 116, 50 + upM, upM, 0], { nowMs, clockMs: 0 });
  if (codes) batch.setErrorCodes(id, codes);
  for (const [name, value] of Object.entries(rows)) batch.add(name, id, value);
  apply(batch.finish());
  wait(1);
  return verdictOf(id);
}

function verdictOf(id) {
  const { state, reasons } = healthById(healthFromWire(healthToWire(monitor.groups())))(id);
  return [state, ...reasons].join(" ");
}

const problems = () => Object.fromEntries(board.list().map(({ code, droneIds }) => [code, droneIds]));
const setThresholds = (change) =>
  swarm.changeSettings({ ...DEFAULT_SETTINGS, health: { ...DEFAULT_THRESHOLDS, ...change } });

test("a set's key holds every reason", () => {
  const copy = new ReasonSet();
  copy.key = ReasonSet.of(REASON_CODES).key;
  expect(copy.codes).toEqual(REASON_CODES);
});

test.each([
  [{}, "ready"],
  [{ batteryVoltageV: 10.8 }, "ready"],
  [{ batteryVoltageV: 10.7 }, "warning batteryLow"],
  [{ batteryVoltageV: 10.1, batteryPercent: 100 }, "fault batteryCritical"],
  [{ batteryPercent: 9 }, "fault batteryCritical"],
  [{ batteryVoltageV: Number.NaN, batteryPercent: 100 }, "unknown batteryUnknown"],
  [{ batteryVoltageV: 16.4, batteryPercent: 90, batteryPercentTrusted: 1 }, "ready"],
  [{ batteryVoltageV: 16.4, batteryCells: 4, batteryLowestCellV: 4.1 }, "ready"],
  [{ batteryVoltageV: 16.1, batteryCells: 4, batteryLowestCellV: 3.5 }, "warning batteryLow"],
  [{ batteryPercent: 90, batteryPercentTrusted: 1, batteryCells: 4, batteryLowestCellV: 2.9 }, "fault batteryCritical"],
  [{ batteryVoltageV: 12.6, batteryPercent: 100 }, "ready"],
  [{ batteryVoltageV: 16.4 }, "unknown cellsUnknown"],
  [{ batteryVoltageV: 13.2 }, "fault batteryCritical"],
  [{ batteryVoltageV: 8.2 }, "ready"],
  [{ fix: 1 }, "fault noFix"],
  [{ fix: 3 }, "warning poorFix"],
  [{ fix: undefined }, "unknown fixUnknown"],
  [{ armed: Number.NaN }, "unknown statusUnknown"],
  [{ fix: undefined, failsafe: 1 }, "fault failsafe fixUnknown"],
  [{ showStage: 13 }, "fault errorStage"],
  [{ showStage: STAGE.waiting, authorisation: 0, showMissing: bitsOf(TELEMETRY.showMissing).startTime }, "ready"],
  [{ showStage: STAGE.waiting, authorisation: 0, showClockS: -30 }, "warning notAuthorised"],
  [{ sensorFaults: bitsOf(TELEMETRY.sensorFaults).proximity }, "fault sensorFault"],
  [{ estimatorFaults: bitsOf(TELEMETRY.estimatorFaults).noPosition, estimatorRatio: 0.5, hdop: 1.4 }, "ready"],
  [{ estimatorRatio: 0.9, vibrationMPerS2: 40, signalPercent: 75 }, "fault estimatorFault vibrationHigh signalWeak"],
  [{ armed: Number.NaN, codes: [0, 1, 40] }, "ready"],
  [{ codes: [1, 3] }, "fault preArmFailing"],
  [{ codes: [100] }, "warning otherWarning"],
  [{ codes: [230] }, "fault otherError"],
])("a parked aircraft with %j is %s", (rows, verdict) => {
  expect(hear({ ...PARKED, ...rows })).toBe(verdict);
});

test.each([
  [0, [12.6, 12.4], ["ready", "ready"]],
  [0, [16.8, 16.4], ["ready", "ready"]],
  [0, [12.6, 12.6, 16.8, 16.4], ["unknown cellsUnknown", "unknown cellsUnknown", "ready", "ready"]],
  [0, [21, 21], ["unknown cellsUnknown", "unknown cellsUnknown"]],
  [3, [12.6, 8.2], ["ready", "unknown cellsUnknown"]],
  [4, [12.6, 16.8], ["fault batteryCritical", "ready"]],
])("with batteryCells %d, a fleet at %j V is %j", (batteryCells, packsV, verdicts) => {
  setThresholds({ batteryCells });
  for (const [id, batteryVoltageV] of packsV.entries()) hear({ ...PARKED, batteryVoltageV }, id);
  expect(packsV.map((batteryVoltageV, id) => hear({ ...PARKED, batteryVoltageV }, id))).toEqual(verdicts);
});

test("a pack of more cells does not pass for a full one as it drains", () => {
  hear({ ...PARKED, batteryVoltageV: 16 });
  expect(hear({ ...PARKED, batteryVoltageV: 12.6 })).toBe("fault batteryCritical cellsUnknown");
});

test("noise at a threshold does not flap, and a new threshold counts at once", () => {
  const verdicts = [10.79, 10.82, 10.78, 10.85].map((batteryVoltageV) => hear({ ...PARKED, batteryVoltageV }));
  expect(new Set(verdicts)).toEqual(new Set(["warning batteryLow"]));
  expect(wait(0)).toBe(false);
  setThresholds({ cellLowV: 3.59 });
  expect([wait(0), verdictOf(1)]).toEqual([true, "ready"]);
});

test("a report that stops, or silence, ends readiness", () => {
  hear({ ...PARKED, showStage: STAGE.waiting });
  for (let second = 0; second < 5; second++) hear(PARKED);
  expect(verdictOf(1)).toBe("unknown statusUnknown");
  expect(hear(PARKED, 2)).toBe("ready");
  wait(2.5);
  expect(verdictOf(2)).toBe("unknown silent");
});

test("corrections that stop are one problem", () => {
  for (const id of [1, 2]) hear({ ...PARKED, fix: 3, rtkMessages1: 0 }, id);
  expect(problems()).toEqual({ rtkStopped: [1, 2] });
});

describe("an alarm", () => {
  test("outlasts its cause until it is acknowledged, and a further aircraft raises it again", () => {
    hear({ ...PERFORMING, failsafe: 1 });
    hear({ ...PERFORMING, failsafe: 0 });
    hear({ ...PERFORMING, failsafe: 1 }, 2);
    expect(problems()).toEqual({ failsafeInFlight: [1, 2] });
    board.acknowledge("failsafeInFlight");
    wait(0);
    expect(board.list()).toMatchObject([{ droneIds: [2], acknowledged: true }]);
    hear({ ...PERFORMING, failsafe: 1 }, 3);
    expect(board.list()).toMatchObject([{ droneIds: [2, 3], acknowledged: false }]);
    swarm.clear();
    wait(0);
    expect([problems(), monitor.groups()]).toEqual([{}, []]);
  });

  test("names an aircraft that disarms in mid-show, which is then not ready", () => {
    hear(PERFORMING);
    for (let second = 0; second < 9; second++) hear({ ...PARKED, showStage: STAGE.waiting });
    expect([problems(), verdictOf(1)]).toEqual([{ unplannedLanding: [1] }, "fault unplannedLanding"]);
  });

  test("outlasts a restart, and keeps its aircraft from being ready until it is acknowledged", async () => {
    const path = await mkdtemp(join(tmpdir(), "alarms-"));
    onTestFinished(() => rm(path, { recursive: true }));
    const restart = () => {
      swarm.clear();
      board = new ProblemBoard(pino({ level: "silent" }));
      monitor = new HealthMonitor(swarm, board);
      return keepAlarms(new DataFolder(path, board), monitor);
    };
    let store = await restart();
    hear({ ...PERFORMING, failsafe: 1 }, 2);
    hear({ ...PERFORMING, fix: 1 }, 3);
    for (const armed of [1, 0, 0, 0]) hear({ ...PERFORMING, armed });
    await store();

    store = await restart();
    expect([hear(PARKED, 1), hear(PARKED, 2)]).toEqual(["fault unplannedLanding", "warning alarmStands"]);
    expect(problems()).toEqual({ unplannedLanding: [1], failsafeInFlight: [2], gpsWasLost: [3] });
    for (const { code } of board.list()) board.acknowledge(code);
    expect([hear(PARKED, 1), hear(PARKED, 2)]).toEqual(["ready", "ready"]);
    await store();

    await restart();
    expect([hear(PARKED), problems()]).toEqual(["ready", {}]);
  });

  test("of a lost fix leaves a warning if it ends unseen", () => {
    for (const fix of [6, 1, 6, 6]) hear({ ...PERFORMING, fix });
    expect(problems()).toEqual({ gpsWasLost: [1] });
    board.acknowledge("gpsWasLost");
    hear(PERFORMING);
    hear({ ...PERFORMING, fix: 1 });
    board.acknowledge("gpsLost");
    hear(PERFORMING);
    expect(problems()).toEqual({});
  });

  test.each([
    [30, { unplannedLanding: [1] }],
    [4, {}],
  ])("for motors that stop %d m up in a planned return is %j", (upM, expected) => {
    const returning = { ...PERFORMING, showStage: STAGE.returning, upM };
    for (const armed of [1, 0, 0, 0]) hear({ ...returning, armed });
    expect(problems()).toEqual(expected);
  });

  test("is not raised by a landing that went unheard", () => {
    hear({ ...PARKED, armed: 1, upM: 30 });
    wait(4);
    for (let second = 0; second < 3; second++) hear(PARKED);
    expect(problems()).toEqual({});
  });

  test("is not held back by a landed state that is no longer sent", () => {
    hear({ ...PARKED, landedState: codesOf(TELEMETRY.landedState).onGround });
    for (let second = 0; second < 7; second++) hear({ ...PERFORMING, failsafe: 1 });
    expect(problems()).toEqual({ failsafeInFlight: [1] });
  });

  test("is only a warning for an aircraft that is taken out of its show and flies on", () => {
    hear(PERFORMING);
    expect(hear({ ...PERFORMING, flightMode: MODE.Loiter, showStage: STAGE.off })).toBe("warning notInShowMode");
    expect(problems()).toEqual({ warningInFlight: [1] });
  });

  test.each([
    [{ showStage: STAGE.landing }, { armed: 0 }, { showStage: STAGE.landed }],
    [{ armed: 0 }, { showStage: STAGE.landed }, { bootCount: 2 }],
    [{ showStage: STAGE.holding }, { flightMode: MODE.Land, showStage: STAGE.off }, { armed: 0 }],
  ])("is not raised by the end of a show (%#)", (...steps) => {
    let rows = { ...PERFORMING, bootCount: 1 };
    for (const step of [{}, ...steps, {}, {}]) {
      rows = { ...rows, ...step };
      hear(rows);
    }
    expect(problems()).toEqual({});
  });
});

test("a training fleet's faults are named, on the ground and then in flight", async () => {
  const origin = { latitude: 39.9, longitude: 116.4, altitudeM: 50 };
  const fleet = await TrainingFleet.create(createDemoPlayer(20), { origin, epochUnixMs: 1.8e12, clockS: -15 });
  const reader = new MavlinkReader({ mavlinkVersion: "v2" });
  let step = 0;
  const run = async (seconds, ...faults) => {
    for (const fault of faults) fleet.addFault(parseFaultOrder(fault));
    for (const end = step + seconds * 10; step < end; step++) {
      for (const datagram of await fleet.step(step / 10)) reader.read(datagram, "a:1", { port: 0, idOffset: 0 }, nowMs);
      const batch = reader.takeBatch(Infinity);
      if (batch) apply(batch);
      wait(0.1);
    }
  };
  await run(3, "no-show:1", "no-fence:2", "critical-battery:3", "compass:4", "error:5");
  expect([1, 2, 3, 4, 5, 6].map(verdictOf)).toEqual([
    "fault noShow",
    "warning noGeofence",
    "fault batteryCritical",
    "fault compassFault preArmFailing",
    "fault errorStage",
    "ready",
  ]);
  expect(problems()).toEqual({ aircraftNotFit: [1, 2, 3, 4, 5] });
  await run(40);
  expect(problems()).toEqual({ aircraftNotFit: [1, 3, 4, 5] });
  await run(20, "critical-battery:6", "failsafe:7", "error:8", "reboot:9", "land:10", "no-gps:11");
  expect(problems()).toEqual({
    aircraftNotFit: [1, 3, 4, 5],
    batteryCriticalInFlight: [6],
    failsafeInFlight: [7],
    errorStageInFlight: [8],
    rebootedInFlight: [9],
    unplannedLanding: [10],
    gpsLost: [11],
  });
});

test("Prometheus gets counts and the spread of what was heard lately, under labels that no aircraft can add to", async () => {
  const metrics = new Metrics();
  exposeHealth(metrics, swarm, monitor, () => nowMs);
  const read = async () => {
    const lines = (await metrics.render()).matchAll(/^swarmstage_aircraft_?(.*) (.*)$/gm);
    return Object.fromEntries(Array.from(lines, ([, series, value]) => [series, Number(value)]));
  };
  const seriesAtFirst = Object.keys(await read());
  hear({ ...PARKED, batteryPercent: 100 }, 1);
  wait(DEFAULT_THRESHOLDS.reportAgeS);
  hear({ ...PARKED, batteryPercent: 90, batteryVoltageV: 12.5 }, 2);
  hear({ ...PARKED, batteryPercent: 9, batteryVoltageV: 12 }, 3);
  hear({ ...PARKED, batteryVoltageV: 12.25, fix: 77, codes: [60_000] }, 4);

  const series = await read();
  expect(series).toMatchObject({
    '{state="fault"}': 1,
    '{state="warning"}': 1,
    'reasons{reason="batteryCritical"}': 1,
    'reasons{reason="otherWarning"}': 1,
    'fixes{fix="rtkFixed"}': 2,
    'fixes{fix="unknown"}': 2,
    'battery_ratio{rank="min"}': 0.09,
    'battery_ratio{rank="max"}': 0.9,
    'battery_volts{rank="median"}': 12.25,
  });
  expect(Object.keys(series).filter((name) => !name.startsWith("battery"))).toEqual(seriesAtFirst);
});
