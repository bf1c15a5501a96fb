import fc from "fast-check";
import { expect, test } from "vitest";
import type { ImportOptions } from "#contract/api/import-schemas.ts";
import { importMessages } from "#contract/messages/show-import.ts";
import { keysOf, valueAt } from "#model/curves/keys.ts";
import { PackBuilder } from "#model/curves/pack-builder.ts";
import type { Section } from "#model/curves/section-pack.ts";
import { PACK_KEYS } from "#model/curves/section-packer.ts";
import { FIRST_LED, LINEAR, SMOOTH, STEP } from "#model/curves/segment.ts";
import { CheckedKeys } from "./show-builder/checked-keys.ts";
import { addSamples } from "./show-builder/sampled-curve.ts";
import { createShowBuilder } from "./show-builder/show-builder.ts";
import type { AddKeys } from "./show-builder/show-format.ts";

type Row = Parameters<PackBuilder["addKey"]>;

function begin(options: ImportOptions = {}) {
  const packs: Section[][] = [];
  const onSections = (sections: Section[]) => void packs.push(sections);
  return { packs, ...createShowBuilder({ options, entryName: "show.zip", onSections }) };
}

function adding(...rows: Row[]): AddKeys {
  return (keys) => {
    for (const row of rows) keys.addKey(...row);
  };
}

async function xKeys(addKeys: AddKeys) {
  const { builder, finish, packs } = begin();
  await builder.addDrone("Lead", addKeys);
  await finish();
  return keysOf(packs[0][0], "x");
}

test("drones are numbered from firstId and keep their names, and a warning is listed once", async () => {
  const { builder, finish, packs } = begin({ firstId: 7 });
  for (const name of [" 一号 ", undefined, "x".repeat(300)]) {
    await builder.addDrone(name, adding([0, 0, 1]));
    builder.warn(importMessages.bearingAssumed());
  }
  expect(await finish()).toEqual({
    ids: [7, 8, 9],
    names: ["一号", undefined, "x".repeat(200)],
    warnings: [importMessages.bearingAssumed(), expect.objectContaining({ code: "nameCut" })],
    omissions: [],
  });
  expect(packs.flat().map(({ droneId }) => droneId)).toEqual([7, 8, 9]);
});

test("a full pack is flushed before the file has been read to its end", async () => {
  const { builder, finish, packs } = begin();
  await builder.addDrone("Busy", (keys) => {
    for (let i = 0; i < PACK_KEYS; i++) keys.addKey(0, i / 100, i);
  });
  expect(packs.length).toBe(1);
  await builder.addDrone("Calm", adding([0, 0, 1]));
  await finish();
  expect(packs.map(([{ droneId, pack }]) => [droneId, pack.timesS.length])).toEqual([
    [0, PACK_KEYS],
    [1, 1],
  ]);
});

test("keys at one time are a jump, and the last wins", async () => {
  const keys = await xKeys(adding([0, 0, 9], [0, 0, 0], [0, 2, 20], [0, 2, 999], [0, 2, 50], [0, 4, 70]));
  expect([0, 1, 1.99, 2, 3].map((timeS) => Number(valueAt("x", keys, timeS).toFixed(3)))).toEqual([
    0, 10, 19.9, 50, 60,
  ]);
});

test("a key given twice keeps the slope that arrives and the one that leaves", async () => {
  const keys = await xKeys(adding([0, 1, 5, LINEAR, 2, 0], [0, 1, 5, SMOOTH, 0, 3]));
  expect(keys).toEqual([{ timeS: 1, value: 5, interpolation: "smooth", inSlope: 2, outSlope: 3 }]);
});

test.each<[Row, number, string]>([
  [[0, 86_401, 0], 413, "has a key at 86401 s"],
  [[0, -1, 0], 400, "has a key at -1 s"],
  [[0, 0.5, 0], 400, "goes back from 1 s to 0.5 s"],
  [[1, 2, 2e7], 400, "has y = 20000000 cm at 2 s"],
  [[1, 2, Number.NaN], 400, "has y = NaN"],
  [[FIRST_LED, 2, 256], 400, "has r = 256"],
  [[0, 2, 0, SMOOTH, Number.POSITIVE_INFINITY], 400, "changes its x impossibly fast"],
])("the key %j is refused with the drone's name", async (row, status, cause) => {
  const message = expect.stringContaining(`show.zip: Drone "Lead" ${cause}`);
  await expect(xKeys(adding([0, 1, 0], row))).rejects.toMatchObject({ status, message });
});

test("keys beyond the limit are refused", () => {
  const builder = new PackBuilder();
  builder.beginSection();
  const keys = new CheckedKeys(builder, 2, { entry: "a", drone: 0 });
  adding([0, 0, 0], [0, 1, 0], [0, 2, 0])(keys);
  expect(() => keys.end()).toThrow("takes the show past");
});

test("the last id is 65,535", async () => {
  const { builder } = begin({ firstId: 65_535 });
  await builder.addDrone("Last", adding());
  const message = expect.stringContaining("Give a lower firstId");
  await expect(builder.addDrone("One more", adding())).rejects.toMatchObject({ status: 413, message });
});

test("a file without drones is refused", async () => {
  await expect(begin().finish()).rejects.toThrow("show.zip: It has no drones");
});

test("a reader that never waits for anything else still yields to the event loop", async () => {
  const { builder } = begin();
  let hasYielded = false;
  setImmediate(() => {
    hasYielded = true;
  });
  for (let i = 0; i < 10; i++) await builder.addDrone(undefined, adding());
  expect(hasYielded).toBe(true);
});

test("samples inside a run of equal values are dropped, and the last stays", async () => {
  const values = [1, 1, 1, 2, 2, 2, 2];
  const timesOf = async (shape: number) =>
    (await xKeys((keys) => addSamples(keys, 0, values.length, Number, (i) => values[i], shape))).map(
      (key) => key.timeS,
    );
  expect(await timesOf(LINEAR)).toEqual([0, 2, 3, 6]);
  expect(await timesOf(STEP)).toEqual([0, 3, 6]);
});

test("dropping samples changes nothing that plays", async () => {
  const anyValues = fc.array(fc.nat(2), { maxLength: 20 });
  await fc.assert(
    fc.asyncProperty(anyValues, fc.constantFrom(LINEAR, STEP), async (values, shape) => {
      const all = await xKeys(adding(...values.map((value, i): Row => [0, i, value, shape])));
      const few = await xKeys((keys) => addSamples(keys, 0, values.length, Number, (i) => values[i], shape));
      for (let timeS = 0; timeS < 21; timeS += 0.5) expect(valueAt("x", few, timeS)).toBe(valueAt("x", all, timeS));
    }),
  );
});
