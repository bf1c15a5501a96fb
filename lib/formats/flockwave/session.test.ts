import { create } from "@bufbuild/protobuf";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { TELEMETRY } from "#contract/telemetry/fields.ts";
import { flockwaveLine, uavInf } from "#kit/skybrush.ts";
import { DroneTable } from "#model/swarm/drone-table.ts";
import { TelemetrySchema } from "#proto";
import { aircraftReportsOf } from "../mavlink/fleet/aircraft-reports.ts";
import { Fleet } from "../mavlink/fleet/fleet.ts";
import { FleetReader } from "./fleet-reader.ts";
import { requestLine } from "./requests.ts";
import { FlockwaveSession } from "./session.ts";

/** How far the server's clock is ahead of ours. */
const AHEAD_MS = 5_000_000;

/** A session that feeds state's own table. The server has told its time, unless it only pushes. */
function setUp(credentials = {}, { onlyPushes = false } = {}) {
  const fleet = new Fleet(new DroneTable());
  const seen = { nowMs: 100_000, faults: [], sent: [] };
  const fault = (reason) => seen.faults.push(reason);
  const reader = new FleetReader("server:1", {
    fault,
    idOf: (name) => Number(name) || 0,
    telemetry: ({ telemetry, arrivedAtMs }) =>
      fleet.apply(aircraftReportsOf(create(TelemetrySchema, telemetry)), [0, 0, 0], arrivedAtMs),
  });
  const request = (asked) => seen.sent.push(JSON.parse(requestLine(asked)));
  const session = new FlockwaveSession(reader, credentials, { fault, request, line() {} });
  const hear = (body, refs?) => session.read(Buffer.from(flockwaveLine(body, refs)), seen.nowMs);
  const answer = (type, body) => hear({ type, ...body }, seen.sent.findLast((sent) => sent.body.type === type).id);
  /** Drone 7's next status, 200 ms on. */
  const report = (changes = {}, ageMs = 0) => {
    seen.nowMs += 200;
    hear(uavInf({ 7: { timestamp: seen.nowMs + AHEAD_MS - ageMs, ...changes } }));
  };
  const row = (name) => {
    const [{ unknown, values, members }, value] = [TELEMETRY[name], fleet.aircraft.telemetry[name][7]];
    if (Object.is(value, unknown)) return null;
    return members?.filter((_, bit) => value & (1 << bit)) ?? values?.[value] ?? +value.toFixed(3);
  };
  const rows = (expected) => Object.fromEntries(Object.keys(expected).map((name) => [name, row(name)]));
  session.open(seen.nowMs);
  if (!onlyPushes) answer("SYS-TIME", { timestamp: seen.nowMs + AHEAD_MS });
  return { fleet, reader, aircraft: fleet.aircraft, session, seen, hear, answer, report, row, rows };
}

const debug = (text) => ({ debug: Buffer.from(`[--:--] ${text}`).toString("base64") });
const aloft = { errors: [], position: [474_863_050, 189_151_250, 245_000, 30_000], velocity: [900, 0, 0] };

describe("a status", () => {
  test.each([
    [{}, { armed: false, landedState: "onGround", flightMode: "Show", batteryVoltageV: 12.4, batteryPercent: 95 }],
    [
      { gps: [5, 14, 300, 800] },
      { gpsFix: "rtkFloat", satellites: 14, horizontalAccuracyM: 0.3, verticalAccuracyM: 0.8 },
    ],
    [
      { battery: [0, -1], gps: [], mode: "", rssi: [-1] },
      { batteryVoltageV: null, batteryPercent: null, gpsFix: null, flightMode: null, signalPercent: null },
    ],
    [
      { mode: "constructor", rssi: [20, null, 80] },
      { flightMode: "Other", signalPercent: 80 },
    ],
    [{ errors: [] }, { armed: null, landedState: null, preArm: null }],
    [{ errors: [8] }, { armed: true, landedState: "onGround" }],
    [aloft, { armed: true, landedState: "inAir" }],
    [
      { errors: [1, 3, 66, 134, 193, 68] },
      { preArm: "failing", batteryState: "critical", sensorFaults: ["compass"], showFaults: ["misplaced"] },
    ],
    [debug("No show data"), { showStage: null, showMissing: ["show"] }],
    [debug("Error"), { showStage: "error", showMissing: null }],
  ])("%j gives %j", (changes, expected) => {
    const { report, rows } = setUp();
    report(changes);
    expect(rows(expected)).toEqual(expected);
  });

  test("of any shape is read without a throw", () => {
    const { report, aircraft } = setUp();
    const keys = ["errors", "battery", "gps", "light", "position", "positionXYZ", "attitude", "mode", "debug", "rssi"];
    const value = fc.oneof(fc.jsonValue({ maxDepth: 1 }), fc.array(fc.oneof(fc.integer(), fc.double())));
    fc.assert(fc.property(fc.dictionary(fc.constantFrom(...keys), value), (changes) => report(changes)));
    expect([...aircraft.ids]).toEqual([7]);
  });

  test("is dated by the server's clock, and is no news if it is repeated or late", () => {
    const { report, aircraft, seen } = setUp();
    report({}, 150);
    const heardAtMs = seen.nowMs - 150;
    expect(aircraft.heardAtMs[7]).toBe(heardAtMs);
    report({}, 350);
    report({}, 4000);
    expect([aircraft.heardAtMs[7], seen.faults]).toEqual([heardAtMs, ["skybrushLate"]]);
  });

  test.each([true, false])("that brings a fault under its last stamp is read (only pushes: %s)", (onlyPushes) => {
    const { report, row, seen } = setUp({}, { onlyPushes });
    const timestamp = seen.nowMs + AHEAD_MS;
    report({ timestamp });
    report({ timestamp, errors: [1, 193] });
    expect(row("sensorFaults")).toEqual(["compass"]);
  });

  test("stays late however long the link lags", () => {
    const { report, aircraft, seen } = setUp();
    report();
    const heardAtMs = seen.nowMs;
    seen.nowMs += 60_000;
    report({}, 5000);
    expect(aircraft.heardAtMs[7]).toBe(heardAtMs);
  });

  test("with an old stamp counts only once the stamps advance, as in a replay", () => {
    const { report, aircraft } = setUp();
    const heard = [1000, 1000, 2000].map((timestamp) => {
      report({ timestamp });
      return aircraft.has(7);
    });
    expect(heard).toEqual([false, false, true]);
  });

  test.each([undefined, "a request"])("of a long-silent drone is not heard, with refs %s", (refs) => {
    const { hear, aircraft, seen } = setUp();
    hear(uavInf({ 7: { timestamp: seen.nowMs + AHEAD_MS - 60_000 } }), refs);
    expect([aircraft.has(7), seen.faults]).toEqual([false, []]);
  });

  test("that a heartbeat renewed does not renew the position of a moving drone", () => {
    const { report, aircraft, seen } = setUp();
    report(aloft);
    report(aloft);
    expect([aircraft.placedAtMs[7], aircraft.heardAtMs[7]]).toEqual([seen.nowMs - 200, seen.nowMs]);
  });
});

test("the show clock runs on from the server's reading, and is unknown without a start time", () => {
  const { report, answer, rows, seen } = setUp();
  const show = { running: true, ticks: -625, ticksPerSecond: 10, retrievedAt: seen.nowMs + AHEAD_MS - 2000 };
  answer("CLK-INF", { status: { show } });
  answer("SHOW-CFG", { configuration: { start: { authorized: true, authorizationScope: "lights" } } });
  report();
  const expected = { showClockS: -60, authorisation: "lights" };
  expect(rows(expected)).toEqual(expected);
  answer("CLK-INF", { status: { show: { ...show, running: false, ticks: 0 } } });
  answer("SHOW-CFG", { configuration: { start: { authorized: false, authorizationScope: "live" } } });
  report();
  expect(rows(expected)).toEqual({ showClockS: null, authorisation: "none" });
});

test("the show clock runs from its arrival while the stamps are ahead of the server's time", () => {
  const { report, answer, row, seen } = setUp();
  report();
  const retrievedAt = seen.nowMs + AHEAD_MS + 60_000;
  answer("CLK-INF", { status: { show: { running: true, ticks: -13.5, retrievedAt } } });
  report({}, -60_000);
  expect(row("showClockS")).toBe(-13);
});

test("the anchor stays when the drone that set it gives up its id", () => {
  const { report, reader, fleet, seen } = setUp();
  report();
  reader.retract([7], seen.nowMs);
  expect([fleet.aircraft.has(7), fleet.anchor.record?.latitude]).toEqual([false, 47.486305]);
});

test("RTK corrections are as old as the newest that was passed on", () => {
  const { report, answer, row } = setUp();
  const ages = [{}, { a: [900, 1], b: [40_000, 0] }, { a: [12_000, 0] }, {}].map((forwarded) => {
    answer("X-RTK-STAT", { messages: { a: [0, 1] }, messages_tx: forwarded });
    report();
    return row("rtkAgeS");
  });
  expect(ages).toEqual([null, 0, 12, 12]);
});

test("pre-flight results and messages reach their drone, and do not count as hearing it", () => {
  const { report, answer, hear, session, row, aircraft, seen } = setUp();
  report();
  session.poll(seen.nowMs);
  seen.nowMs += 500;
  answer("UAV-PREFLT", { result: { 7: { result: "softFailure", items: [{ label: "GPS", result: "failure" }] } } });
  hear({ type: "SYS-MSG", items: [{ sender: "7", severity: "warning", message: "Windy" }, { message: "Hello" }] });
  expect(aircraft.heardAtMs[7]).toBe(seen.nowMs - 500);
  report();
  expect([row("preArm"), aircraft.status.messages.of(7).map(({ text }) => text)]).toEqual([
    "failing",
    ["GPS", "Windy"],
  ]);
});

test.each([
  [{ user: "a", password: "b" }, { type: "AUTH-REQ", method: "basic", data: "YTpi" }, "signInRefused"],
  [{ password: "token" }, { type: "AUTH-REQ", method: "jwt", data: "token" }, "signInRefused"],
  [{}, undefined, "signInNeeded"],
])("with %j it signs in at most once", (credentials, body, fault) => {
  const { answer, seen, session } = setUp(credentials);
  for (const _ of [1, 2]) answer("AUTH-INF", { methods: ["basic", "jwt"], required: true });
  if (body) answer("AUTH-REQ", { result: false });
  expect(seen.sent.map((sent) => sent.body).filter(({ type }) => type === "AUTH-REQ")).toEqual(body ? [body] : []);
  expect(session.signInFault).toBe(fault);
});

test("a bad line costs one error, and the next is read", () => {
  const { session, report, seen, aircraft } = setUp();
  session.read(Buffer.from(`HTTP/1.1 400\r\n\r\n[]\n${"[".repeat(8e6)}\n`), seen.nowMs);
  report();
  session.read(Buffer.from("{"), seen.nowMs);
  session.close();
  expect(seen.faults).toEqual(["skybrushNotJson", "skybrushNotJson", "skybrushLineTooLong", "skybrushLineUnfinished"]);
  expect(aircraft.has(7)).toBe(true);
});

test("no request but a listed one can be made, and a name cannot add to it", () => {
  for (const kind of ["UAV-HALT", "constructor"]) expect(() => requestLine({ kind, id: "1" })).toThrow(/not a request/);
  const texts = ['"]}}\n{"body":{"type":"UAV-HALT"}}'];
  const [line, ...rest] = requestLine({ kind: "preflight", id: "1", texts }).split("\n");
  expect([JSON.parse(line).body, rest]).toEqual([{ type: "UAV-PREFLT", ids: texts }, [""]]);
});
