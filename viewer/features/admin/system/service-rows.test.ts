import { expect, test } from "vitest";
import { serviceRows } from "./service-rows.ts";

const rowsOf = (...lines) =>
  serviceRows(
    lines.map((line) => line.split(" ")).map(([name, machine, role = null]) => ({ name, machine, role })),
  ).map(({ name, serving, standbys }) => [name, serving?.machine, ...standbys.map(({ machine }) => machine)]);

test("standbys are in the row of the active one, and every other instance has its own", () => {
  expect(rowsOf("ingest a active", "ingest b active", "state a standby", "state b active", "state c")).toEqual([
    ["ingest", "a"],
    ["ingest", "b"],
    ["state", "b", "a"],
    ["state", "c"],
  ]);
});

test("a service of which only a standby answers is shown with nobody serving", () => {
  expect(rowsOf("control b standby")).toEqual([["control", undefined, "b"]]);
});
