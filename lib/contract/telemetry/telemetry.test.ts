import { create, fromBinary, toBinary } from "@bufbuild/protobuf";
import { expect, test } from "vitest";
import { bytesOf } from "#core/drones/columns.ts";
import { RosterSchema } from "#proto";
import { columnsFromWire, columnsToWire, telemetryFromRoster, telemetryToRoster } from "./columns.ts";
import { TELEMETRY, TELEMETRY_FIELDS } from "./fields.ts";
import { jsonValueOf, telemetryJsonAt } from "./json.ts";
import { SampleLog } from "./sample-log.ts";
import { samplesFromWire, samplesToWire } from "./samples.ts";

const IDS = Uint16Array.of(1, 3);
const emptyTable = () =>
  Object.fromEntries(TELEMETRY_FIELDS.map(({ name, type, unknown }) => [name, new type(4).fill(unknown)]));
const rosterOf = (fields) =>
  fromBinary(RosterSchema, toBinary(RosterSchema, create(RosterSchema, { aircraftIds: bytesOf(IDS), ...fields })));

test.each(TELEMETRY_FIELDS)("the row $name is consistent", ({ name, type, unknown, api, label, heading, ...field }) => {
  expect(new type(1).fill(unknown)[0], "its type holds its unknown value").toBe(unknown);
  expect(label && !api, "the Inspector can read it").toBeFalsy();
  expect(field.members?.length ?? 0, "no set reads as unknown").toBeLessThan(8 * type.BYTES_PER_ELEMENT);
  const samePlace = TELEMETRY_FIELDS.filter((other) => other.name !== name && api && `${other.api}` === `${api}`);
  expect(samePlace, "it has its own place in the API").toEqual([]);
  const words = label || heading ? (field.values ?? []).filter((value) => typeof value === "string") : [];
  expect(Object.keys(field.valueLabels ?? {}), "its values have labels").toEqual(expect.arrayContaining(words));
});

const IN_ROSTER = TELEMETRY_FIELDS.filter(({ heading, rosterField }) => heading || rosterField);

test.each(IN_ROSTER)("$name survives a roster, and stays unknown for another drone", ({ name, unknown }) => {
  const table = emptyTable();
  table[name][3] = 1;
  expect([...telemetryFromRoster(rosterOf(telemetryToRoster(table, IDS)))[name]]).toEqual([unknown, 1]);
});

test("fields that nobody reports are not sent, but a roster's own byte columns always are", () => {
  const unknown = Uint8Array.of(255, 255);
  expect(columnsToWire(emptyTable(), IDS)).toEqual([]);
  expect(telemetryToRoster(emptyTable(), IDS)).toEqual({
    batteryPercents: unknown,
    gpsFixes: unknown,
    armed: unknown,
    telemetry: [],
  });
});

test("a roster without generic columns gives what it has, and null for the rest", () => {
  const columns = telemetryFromRoster(rosterOf({ gpsFixes: Uint8Array.of(6, 255) }));
  expect(telemetryJsonAt(columns, 0)).toMatchObject({ battery: null, gpsFix: { type: "rtkFixed", satellites: null } });
});

test("a column from a newer version is skipped, and a known one of the wrong length is refused", () => {
  const column = (name, ...values) => ({ name, values: Uint8Array.from(values) });
  const columns = [column("fromTheFuture", 1, 2, 3), column("constructor", 1), column("satellites", 9, 12)];
  expect(columnsFromWire(columns, 2)).toEqual({ satellites: Uint8Array.of(9, 12) });
  expect(() => columnsFromWire([column("satellites", 9)], 2)).toThrow(RangeError);
});

test("samples from a newer version are skipped, and counts that disagree with them are refused", () => {
  const future = { ids: [7, 7, 8], values: [1, 2, 3] };
  const wire = samplesToWire(new Map(Object.entries({ future, satellites: { ids: [1, 3], values: [9, 12] } })));
  expect(samplesFromWire(wire)).toEqual({ satellites: { ids: IDS, values: Float64Array.of(9, 12) } });
  expect(() => samplesFromWire({ ...wire, sampleCounts: bytesOf(Uint32Array.of(3, 3)) })).toThrow(RangeError);
});

test("a log of any length gives each field its samples in order of arrival, with NaN as the field's unknown", () => {
  const log = new SampleLog();
  const ids = Uint16Array.from({ length: 3000 }, (_, row) => 65_535 - row);
  for (const id of ids) {
    log.add("showId", id, 2 ** 31 + id);
    log.add("satellites", id, Number.NaN);
  }
  expect(samplesFromWire(log.toWire())).toEqual({
    showId: { ids, values: Float64Array.from(ids, (id) => 2 ** 31 + id) },
    satellites: { ids, values: Float64Array.from(ids, () => TELEMETRY.satellites.unknown) },
  });
});

test("an object is null while all its values, or a required one, are unknown", () => {
  const columns = { batteryVoltageV: Float32Array.of(15.4, NaN), satellites: Uint8Array.of(9, 9) };
  expect(telemetryJsonAt(columns, 0)).toMatchObject({ battery: { percent: null, voltageV: 15.4 }, gpsFix: null });
  expect(telemetryJsonAt(columns, 1).battery).toBeNull();
});

test("enums are words, and flags are booleans", () => {
  const fixes = [0, 1, 8, 9, 255].map((stored) => jsonValueOf(TELEMETRY.gpsFix, stored));
  expect(fixes).toEqual(["none", "none", "ppp", "unknown", null]);
  expect([0, 1, 255].map((stored) => jsonValueOf(TELEMETRY.armed, stored))).toEqual([false, true, null]);
});

test("a set is a list of words, which is empty when there is no fault and null when nothing was reported", () => {
  const columns = { sensorFaults: Uint32Array.of(0x4000_0024, 0, 0xffff_ffff), armed: Uint8Array.of(0, 0, 0) };
  const faults = [0, 1, 2].map((row) => telemetryJsonAt(columns, row).flight.sensorFaults);
  expect(faults).toEqual([["compass", "gps", "propulsion"], [], null]);
});

test("readings that never rest stay out of the roster", () => {
  const table = emptyTable();
  for (const name of [
    "uptimeS",
    "rtkMessages1",
    "rtkAgeS",
    "hdop",
    "vibrationMPerS2",
    "estimatorRatio",
    "signalPercent",
  ]) {
    table[name][1] = 1;
  }
  expect(telemetryToRoster(table, IDS).telemetry).toEqual([]);
});
