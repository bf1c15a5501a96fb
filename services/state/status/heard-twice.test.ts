import { expect, test } from "vitest";
import { AircraftTable } from "#formats/mavlink/fleet/aircraft-table.ts";
import { HeardTwice } from "./heard-twice.ts";

test("an aircraft that both links report is named until one stops, and its neighbours are not", () => {
  const aircraft = new AircraftTable();
  const twice = new HeardTwice();
  const place = (id, latitude, altitudeM, atMs) => {
    aircraft.hear(id, atMs);
    aircraft.gps.set([latitude, 116, altitudeM, 0], id * 4);
    aircraft.hasFix[id] = 1;
    aircraft.placedAtMs[id] = atMs;
  };
  const namedAt = (nowMs) => Array.from(twice.finding(aircraft, nowMs).droneIds ?? []);
  for (const id of [101, 102, 103]) aircraft.status.names.set(id, `${id}`);
  place(1, 40, 50, 0);
  place(101, 40, 50, 0);
  place(102, 40.000_001, 50, 0);
  place(103, 40, 53, 0);
  expect(namedAt(0)).toEqual([1, 101]);
  place(1, 40.000_02, 50, 2000);
  place(101, 40.000_01, 50, 2000);
  expect(namedAt(2000)).toEqual([1, 101]);
  place(101, 40.000_02, 50, 8000);
  expect(namedAt(8000)).toEqual([]);
});
