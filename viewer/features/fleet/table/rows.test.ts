import fc from "fast-check";
import { expect, test } from "vitest";
import { frameOf } from "#kit/frames.ts";
import { ownersOf } from "#session/link/owners.ts";
import { pictureHealthOf } from "#session/link/picture-health.ts";
import { parseIds } from "#ui/language/id-ranges.ts";
import { FleetRows, type Order } from "./rows.ts";
import { parseSearch } from "./search.ts";

const WORDS = { connected: "已连接", connecting: "连接中", stale: "位置过期", lost: "失联" };
const fleet = {
  frame: frameOf([
    { id: 1, atCm: [0, 0, 3000], placedAtMs: 5000, color: [255, 55, 0, 255] },
    { id: 5, atCm: [0, 0, -200], placedAtMs: 1000, color: [255, 255, 255, 0] },
    { id: 65_535, atCm: [0, 0, 1000], placedAtMs: 4500 },
  ]),
  roster: {
    connectingIds: Uint16Array.of(7),
    lostIds: Uint16Array.of(9),
    lostPositionsCm: Float32Array.of(0, 0, 2000),
    lostHeardAtMs: Float64Array.of(-3000),
    colorlessIds: new Uint16Array(),
    aircraftIds: Uint16Array.of(1, 5, 9),
    telemetry: { batteryPercent: Uint8Array.of(80, 255, 12), gpsFix: Uint8Array.of(3, 6, 255) },
  },
  owners: ownersOf([
    { backend: "sequencer", droneIds: [5, 65_535], status: "bound" },
    { backend: "wind", droneIds: [1], status: "backendMissing" },
  ]),
  health: pictureHealthOf(
    [
      { state: "ready", reasons: [], ids: Uint16Array.of(1) },
      { state: "warning", reasons: ["batteryLow", "rcLost"], ids: Uint16Array.of(5) },
      { state: "fault", reasons: ["batteryCritical", "compassFault", "silent"], ids: Uint16Array.of(9) },
    ],
    ownersOf([]),
  ),
  names: new Map([
    [1, "Net-B:10"],
    [5, "Net-B:1"],
    [9, "07"],
  ]),
  nowMs: 5000,
};
const rows = new FleetRows();

function idsFor(text: string, column: Order["column"] = "id", descending = false, from = fleet) {
  rows.update(
    from,
    parseSearch(
      text,
      WORDS,
      from.owners.all.map(({ backend }) => [backend]),
      from.names,
    ),
    { column, descending },
  );
  return Array.from({ length: rows.count }, (_, index) => rows.idAt(index));
}

test.each([
  ["", [1, 5, 7, 9, 65_535]],
  ["1,5-8", [1, 5, 7]],
  ["9 - 7", [7, 9]],
  ["9-", [9, 65_535]],
  ["１，５", [1, 5]],
  ["LOST stale", [5, 9]],
  ["失联", [9]],
  ["connected 0-100", [1]],
  ["seq", [5, 65_535]],
  ["live 0-8", [1, 7]],
  ["fault warning", [5, 9]],
  ["就绪", [1]],
  ["unknown", [7, 65_535]],
  ["Not ready 0-9", [5, 7, 9]],
  ["未就绪 0-9", [5, 7, 9]],
  ["battery", [5, 9]],
  ["battery 0-8", [5]],
  ["low battery", [5]],
  ["RC link lost", [5]],
  ["compassFault", [9]],
  ["罗盘", [9]],
  ["net-b", [1, 5]],
  ["net-b:1", [5]],
  ["07", [9]],
])("searching for %j finds %j", (text, ids) => {
  expect(idsFor(text)).toEqual(ids);
});

test.each(["65536", "1.5", "-3", "drone"])("%j is named as not understood, and finds nothing", (term) => {
  expect(parseSearch(`1,${term}`, WORDS).notUnderstood).toBe(term);
  expect(idsFor(`1,${term}`)).toEqual([]);
});

test("a list of ids is read whole or not at all", () => {
  expect(parseIds("7, 1-3, 2")).toEqual([1, 2, 3, 7]);
  for (const text of ["", "1, lost", "65536"]) expect(parseIds(text)).toBeUndefined();
});

test("every column sorts, with unknown values last either way", () => {
  expect(idsFor("", "id", true)).toEqual([65_535, 9, 7, 5, 1]);
  expect(idsFor("", "status")).toEqual([9, 5, 7, 1, 65_535]);
  expect(idsFor("", "height")).toEqual([5, 65_535, 9, 1, 7]);
  expect(idsFor("", "height", true)).toEqual([1, 9, 65_535, 5, 7]);
  expect(idsFor("", "age", true)).toEqual([9, 5, 65_535, 1, 7]);
  expect(idsFor("", "batteryPercent")).toEqual([9, 1, 5, 7, 65_535]);
  expect(idsFor("", "gpsFix", true)).toEqual([5, 1, 7, 9, 65_535]);
  expect(idsFor("", "owner", true)).toEqual([5, 65_535, 1, 7, 9]);
  expect(idsFor("", "health")).toEqual([9, 5, 1, 7, 65_535]);
  expect(idsFor("", "name")).toEqual([9, 5, 1, 7, 65_535]);
  expect(idsFor("", "led")).toEqual([5, 1, 65_535, 7, 9]);
});

test("a row holds its drone's status, light, height and age", () => {
  idsFor("");
  expect(rows.rowAt(0)).toEqual({
    id: 1,
    status: "connected",
    led: 0xff8000,
    heightCm: 3000,
    ageMs: 0,
    telemetry: expect.arrayContaining([80, "3d"]),
    health: expect.objectContaining({ state: "ready" }),
    name: "Net-B:10",
    owner: { backend: "live", isShow: false },
  });
  expect(rows.rowAt(3)).toEqual({
    id: 9,
    status: "lost",
    led: NaN,
    heightCm: 2000,
    ageMs: 8000,
    telemetry: expect.arrayContaining([12, null]),
    health: expect.objectContaining({ state: "fault" }),
    name: "07",
    owner: { backend: "live", isShow: false },
  });
});

test("the playing show is an owner apart from drones that were bound to the sequencer by hand", () => {
  const maker = { id: "a", name: "Ann" };
  const { all, ofId } = ownersOf([
    { backend: "sequencer", droneIds: [1], status: "bound", maker },
    { backend: "sequencer", droneIds: [2], status: "bound" },
    { backend: "sequencer", droneIds: [3], status: "bound", maker },
  ]);
  expect([1, 2, 3].map((id) => all[ofId[id]].isShow)).toEqual([false, true, false]);
  expect(all).toHaveLength(3);
});

test("a drone that has reported no colour has none, though frames give it white", () => {
  idsFor("65535", "id", false, { ...fleet, roster: { ...fleet.roster, colorlessIds: Uint16Array.of(65_535) } });
  expect(rows.rowAt(0)).toMatchObject({ id: 65_535, status: "connected", led: NaN });
});

test("sorting by height agrees with a plain stable sort", () => {
  fc.assert(
    fc.property(fc.array(fc.integer({ min: -100, max: 5000 })), (heightsDm) => {
      const drones = heightsDm.map((heightDm, index) => ({ id: 100 + index, atCm: [0, 0, heightDm * 10] }));
      const expected = drones.toSorted((a, b) => a.atCm[2] - b.atCm[2]).map(({ id }) => id);
      expect(idsFor("100-", "height", false, { ...fleet, frame: frameOf(drones) })).toEqual(expected);
    }),
  );
});
