import { randomUUID } from "node:crypto";
import { open as openFile } from "node:fs/promises";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { describeEvent } from "#contract/events/describe-event.ts";
import { problemOf } from "#contract/problems/board.ts";
import { TELEMETRY, TELEMETRY_FIELDS } from "#contract/telemetry/fields.ts";
import { StageProjection } from "#core/geo/stage-projection.ts";
import { useFolder } from "#kit/fixtures.ts";
import { problemEvents } from "../problem-events.ts";
import { indexAt } from "../read-index.ts";
import { RecordingWriter } from "../recording-writer.ts";
import { copyWithPlan } from "../setup/replace-plan.ts";
import { FlightFile } from "./flight-file.ts";
import { FlightReader } from "./flight-reader.ts";
import { listEvents } from "./read-events.ts";

const START_MS = 1_800_000_000_000;
const folder = await useFolder();

async function begin(count) {
  const path = join(folder, `${randomUUID()}.mcap`);
  const writer = await RecordingWriter.create(path, { name: "Flight", createdAtMs: START_MS }, async () => {
    const file = await openFile(path, "r+");
    onTestFinished(() => file.close());
    return file;
  });
  const ids = Uint16Array.from({ length: count }, (_, row) => row + 1);
  const frame = (ms, northCm = 0) => {
    const positionsCm = new Int32Array(count * 3).map((_, at) => (at % 3 === 0 ? northCm : 0));
    return { atMs: START_MS + ms, ids, positionsCm, colors: new Uint8Array(count * 4) };
  };
  const open = async () => {
    const file = await FlightFile.open(path);
    onTestFinished(() => file.close());
    return { file, reader: new FlightReader(file) };
  };
  return { path, writer, ids, frame, open };
}

test("every row of the table is recorded, and stays unknown for an aircraft that has not reported it", async () => {
  const { writer, ids, frame, open } = await begin(2);
  const telemetry = Object.fromEntries(TELEMETRY_FIELDS.map(({ name, type, unknown }) => [name, type.of(1, unknown)]));
  const agesMs = { armed: Float32Array.of(300, Number.NaN) };
  writer.flight.addAircraft(START_MS, { snapshot: { ids, telemetry, agesMs, names: [[2, "net-b:7"]] } });
  for (const ms of [0, 500]) await writer.addFrame(frame(ms));
  await writer.finish();
  const { aircraft, atUs } = await (await open()).reader.at(0.2);
  expect(aircraft.telemetry()).toEqual(telemetry);
  expect([1, 2].map((id) => aircraft.ageMs(id, "armed", atUs))).toEqual([500, Number.NaN]);
  expect([...aircraft.names()]).toEqual([[2, "net-b:7"]]);
});

test("a large fleet keeps a brief change, and its voltage within the noise, in any order and across a crash", async () => {
  const { path, ids, frame, open, ...first } = await begin(300);
  const voltageAt = (second) => 16 - second * 0.02;
  const fly = async (writer, fromS, toS) => {
    for (let second = fromS; second < toS; second++) {
      const ms = second * 1000;
      const telemetry = {
        batteryVoltageV: new Float32Array(300).fill(voltageAt(second)),
        gpsFix: new Uint8Array(300).fill(6),
      };
      writer.flight.addAircraft(START_MS + ms, { snapshot: { ids, telemetry } });
      await writer.addFrame(frame(ms));
      for (const [afterMs, fix] of second === 13
        ? [
            [200, 1],
            [400, 6],
          ]
        : []) {
        const changes = { gpsFix: { ids: Uint16Array.of(7), values: Float64Array.of(fix) } };
        writer.flight.addAircraft(START_MS + ms + afterMs, { changes });
      }
    }
    await writer.flush();
  };
  await fly(first.writer, 0, 15);
  const { file, reader } = await open();
  const timesS = [];
  for await (const { frameS } of reader.frames(12)) timesS.push(frameS);
  expect(timesS).toEqual([12, 13, 14]);

  const resumed = await RecordingWriter.resume(path, (await indexAt(path)).unfinished);
  await fly(resumed, 18, 32);
  await file.refresh();
  expect(await reader.next()).toMatchObject({ frameS: 18, followsGap: true });
  await resumed.finish();
  await file.refresh();
  for (const timeS of [31, 13.3, 0, 29.5, 13.1, 13.5, 9.9, 10, 19, 13.2]) {
    const { aircraft, frameS } = await reader.at(timeS);
    expect(Math.abs(aircraft.column("batteryVoltageV")[6] - voltageAt(frameS))).toBeLessThan(0.051);
    expect(aircraft.column("gpsFix")[6]).toBe(timeS >= 13.2 && timeS < 13.4 ? 1 : 6);
  }
  expect((await listEvents(file, { limit: 9, ids: "7" })).events).toMatchObject([{ kind: "gap", timeS: 14 }]);
});

test.each([1, 300])("the GPS position of %i aircraft does not move with the anchor", async (count) => {
  const { writer, ids, frame, open } = await begin(count);
  const fix = [47.0001, 8, 500, 0];
  for (const [ms, latitude] of [
    [0, 47],
    [10_000, 47.001],
  ]) {
    const anchor = { latitude, longitude: 8, altitudeM: 500 };
    const fixes = new Float64Array(count * 4).map((_, at) => fix[at % 4]);
    const gps = { anchor, fixes, groundsM: new Float64Array(count).fill(500) };
    writer.flight.addAircraft(START_MS + ms - 50, { snapshot: { ids, telemetry: {}, gps } });
    await writer.addFrame(frame(ms, Math.round(new StageProjection(anchor).northM(fix[0]) * 100)));
  }
  await writer.finish();
  for (const timeS of [0, 9.99, 10]) {
    const { aircraft, positionsCm } = await (await open()).reader.at(timeS);
    expect(aircraft.gpsOf(1, positionsCm.subarray(0, 3))).toEqual(fix);
  }
});

test("a drone's events include the problems that may concern it without naming it", async () => {
  const { writer, ids, frame, open } = await begin(2000);
  await writer.addFrame(frame(0));
  const lost = problemOf("dronesLost", { count: 2000, droneIds: ids, params: { timeoutS: "5" } });
  const stale = problemOf("positionStale", { count: 1, droneIds: [3], params: {} });
  for (const event of problemEvents([], [lost, stale])) writer.flight.addEvent(START_MS, event);
  for (const code of ["rtkStopped", "noAdminToken"])
    writer.flight.addEvent(START_MS, { kind: "problem", code, params: {} });
  await writer.finish();
  const { events } = await listEvents((await open()).file, { limit: 9, ids: "2000" });
  expect(events.map(({ code }) => code)).toEqual(["dronesLost", "rtkStopped"]);
});

test("a problem that a restart forgets is not said to have cleared", () => {
  const lost = problemOf("dronesLost", { count: 1, droneIds: [4], params: { timeoutS: "5" } });
  const [cleared, forgotten] = [false, true].map((is) => describeEvent(problemEvents([lost], [], is)[0], "en"));
  expect(cleared).toMatch(/^Cleared: /);
  expect(forgotten).toMatch(/^No longer reported after a restart: /);
});

test("a flood of messages is counted, and crowds out no warning", async () => {
  const { writer, ids, frame, open } = await begin(2000);
  await writer.addFrame(frame(0));
  const chatter = Array.from(ids, (id) => ({ id, severity: 6, text: `Hello from ${id}` }));
  writer.flight.addAircraft(START_MS, { texts: [...chatter, { id: 317, severity: 2, text: "Battery failsafe" }] });
  await writer.finish();
  const { file } = await open();
  const { events, leftOut } = await listEvents(file, { limit: 1 });
  expect([events[0].detail, leftOut]).toEqual(["Battery failsafe", 251]);
  const [omitted] = (await listEvents(file, { limit: 9, ids: "2000" })).events;
  expect(omitted).toMatchObject({ code: "eventsLeftOut", params: { count: 1750 }, droneIds: [2000], droneCount: 1750 });
  expect(describeEvent(omitted, "zh")).toContain("1,750 个");
});

test("a change of mode is an event, which outlives a replacement of the plan, as the telemetry does", async () => {
  const { path, writer, ids, frame } = await begin(1);
  for (const [second, mode] of [1, 1, 2].entries()) {
    writer.flight.addAircraft(START_MS + second * 1000, {
      snapshot: { ids, telemetry: { flightMode: Uint8Array.of(mode) } },
    });
    await writer.addFrame(frame(second * 1000));
  }
  await writer.finish();
  await copyWithPlan(path, `${path}.new`, { showId: "a", name: "Plan", maxDeviationM: 2, copy: null, marks: [] });
  const file = await FlightFile.open(`${path}.new`);
  onTestFinished(() => file.close());
  const [, from, to] = TELEMETRY.flightMode.values;
  const { events } = await listEvents(file, { limit: 9 });
  expect(events).toMatchObject([{ kind: "mode", timeS: 2, droneIds: [1], params: { from, to } }]);
  expect([...(await new FlightReader(file).at(2)).aircraft.column("flightMode")]).toEqual([2]);
});
