import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { zipSync } from "fflate";
import { expect, test } from "vitest";
import { testFolder } from "#kit/folder.ts";
import { openFileSet } from "../files/open-file-set.ts";
import { readShow } from "./read-show.ts";

const CSV = Buffer.from("Time [msec],x [m],y [m],z [m],Red,Green,Blue\n0,1,2,3,4,5,6\n250,1,2,4,4,5,6\n");
const json = (value) => Buffer.from(JSON.stringify(value));

async function read(bytes, name = "show.zip") {
  const folder = await testFolder();
  await writeFile(join(folder, "upload"), bytes);
  return readShow(await openFileSet([join(folder, "upload")], name));
}

/** A ZIP whose one entry has these bytes for its name, with no word on their encoding. */
function zipNamed(nameBytes) {
  const standIn = "Q".repeat(nameBytes.length);
  const zip = Buffer.from(zipSync({ [`${standIn}.csv`]: CSV }, { level: 0 })).toString("latin1");
  return Buffer.from(zip.replaceAll(`${standIn}.csv`, `${nameBytes.toString("latin1")}.csv`), "latin1");
}

const skycWith = (settings, entries = {}) =>
  zipSync({ "show.json": json({ version: 1, swarm: { drones: [{ settings }] } }), ...entries });
const TRAJECTORY = {
  version: 1,
  points: [
    [0, [0, 0, 0], []],
    [5, [0, 0, 1], []],
  ],
};

test.each(["./a.zip", "..\\..\\a.zip", "~$a.zip"])("an upload called %s is read", async (name) => {
  expect((await read(zipSync({ "1.csv": CSV }), name)).names).toEqual(["1"]);
});

test.each([
  ["领航", Buffer.from("c1ecbabd", "hex")],
  ["Café", Buffer.from("Café")],
  ["Дрон", Buffer.from("Дрон")],
])("the ZIP name %s is read though its encoding is not marked", async (name, bytes) => {
  expect((await read(zipNamed(bytes))).names).toEqual([name]);
});

test("a ZIP beside a README and notes is opened", async () => {
  const notes = Buffer.from("For Friday.");
  const outer = zipSync({ README: notes, "notes v2.txt": notes, "show.zip": zipSync({ "1.csv": CSV }) });
  expect((await read(outer)).names).toEqual(["1"]);
});

test("a file of zeros is no show", async () => {
  await expect(read(Buffer.alloc(12_000))).rejects.toThrow(/no format/);
});

test("a reference finds a folder with a # or a decomposed accent in its name", async () => {
  const path = "drones/Cafe\u0301 #1/trajectory.json";
  const { names } = await read(
    skycWith({ name: "A", trajectory: { $ref: `./${path}#` } }, { [path]: json(TRAJECTORY) }),
  );
  expect(names).toEqual(["A"]);
});

test("loops that take millions of steps and no time are refused", async () => {
  const lights = { version: 1, data: Buffer.from("0cff0cff0c1c0d0d0d", "hex").toString("base64") };
  await expect(read(skycWith({ trajectory: TRAJECTORY, lights }))).rejects.toThrow(/never advances/);
});
