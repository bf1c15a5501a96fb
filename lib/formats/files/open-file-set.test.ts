import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { buffer } from "node:stream/consumers";
import { crc32 } from "node:zlib";
import fc from "fast-check";
import { zipSync } from "fflate";
import { expect, onTestFinished, test } from "vitest";
import { damaged, type Files, zipOf } from "#kit/import.ts";
import type { FileSet } from "./file-set.ts";
import { ImportError } from "./import-error.ts";
import { memoryFileSet, openFileSet } from "./open-file-set.ts";

const DRONES = { "Drone 10.csv": "ten", "Drone 2.csv": "two" };
const IN_ORDER = [
  ["Drone 2.csv", "two"],
  ["Drone 10.csv", "ten"],
];
/** Where the fields are in a record of a ZIP's directory. */
const [FLAGS, METHOD, CRC, SIZE, NAME] = [8, 10, 16, 24, 46];
/** Large enough to be streamed. */
const LARGE = Buffer.from(Array.from({ length: 250_000 }, (_, i) => i).join("\n"));

function folderOf(files: Files): string {
  const folder = mkdtempSync(join(tmpdir(), "file-set-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  return folder;
}

async function contentsOf(opening: Promise<FileSet>) {
  const { entries } = await opening;
  return Promise.all(entries.map(async (entry) => [entry.name, Buffer.from(await entry.read()).toString()]));
}

async function changedZip(files: Files, change: (record: Buffer) => void) {
  const zip = await zipOf(files);
  for (let at = zip.indexOf("PK\x01\x02"); at >= 0; at = zip.indexOf("PK\x01\x02", at + 1)) change(zip.subarray(at));
  return memoryFileSet({ "show.zip": zip });
}

function zipNamed(name: Uint8Array) {
  return changedZip({ ["x".repeat(name.length)]: "1" }, (record) => {
    record.writeUInt16LE(0, FLAGS);
    record.set(name, NAME);
  });
}

test("a folder, several files and ZIPs however wrapped give the same entries, in natural order", async () => {
  const zip = await zipOf({ "a/b/Drone 10.csv": "ten", "a/b/Drone 2.csv": "two", "empty/": "" });
  const folder = folderOf({
    "loose/deep/Drone 10.csv": "ten",
    "loose/deep/Drone 2.csv": "two",
    "no-extension": zip,
    "stored.zip": await zipOf(DRONES, { compress: false }),
    "twice.zip": await zipOf({ "inner/show.zip": zip }),
    "sent/show.zip": zip,
    "sent/Read me.txt": "Enjoy",
  });
  const inputs = [["loose"], ["no-extension"], ["stored.zip"], ["twice.zip"], ["sent"]];
  for (const paths of [...inputs, Object.keys(DRONES).map((name) => `loose/deep/${name}`)]) {
    expect(await contentsOf(openFileSet(paths.map((path) => join(folder, path)))), paths[0]).toEqual(IN_ORDER);
  }
});

test("what archivers and operating systems add is left out", async () => {
  const junk = ["__MACOSX/._Drone 2.csv", "._Drone 2.csv", "Drone 2.csv:Zone.Identifier", ".DS_Store", "Thumbs.db"];
  const files = { ...DRONES, ...Object.fromEntries(junk.map((name) => [name, "junk"])) };
  expect(await contentsOf(openFileSet([folderOf(files)]))).toEqual(IN_ORDER);
  expect(await contentsOf(memoryFileSet({ "show.zip": await zipOf(files) }))).toEqual(IN_ORDER);
});

test("an upload goes by the name that its user gave it", async () => {
  const path = join(folderOf({ upload: "1" }), "upload");
  expect(await openFileSet([path], "终曲 v1.2.csv")).toMatchObject({
    name: "终曲 v1.2",
    entries: [{ name: "终曲 v1.2.csv", path }],
  });
});

test("a link that leads back into its folder is not followed", async () => {
  const folder = folderOf(DRONES);
  symlinkSync(folder, join(folder, "again"));
  expect(await contentsOf(openFileSet([folder]))).toEqual(IN_ORDER);
});

test("names are read as UTF-8 with or without the flag, as GBK, and with backslashes", async () => {
  const gbk = Buffer.concat([Buffer.from("cedec8cbbbfa", "hex"), Buffer.from("1.csv")]);
  const fileSets = [
    memoryFileSet({ "show.zip": await zipOf({ "无人机1.csv": "1" }) }),
    zipNamed(Buffer.from("无人机1.csv")),
    zipNamed(gbk),
    zipNamed(Buffer.from("表演\\无人机1.csv")),
  ];
  for (const fileSet of fileSets) expect(await contentsOf(fileSet)).toEqual([["无人机1.csv", "1"]]);
});

test.each([true, false])("a large entry's head, whole and stream agree (compressed: %s)", async (compress) => {
  const folder = folderOf({ "show.zip": await zipOf({ large: LARGE }, { compress }) });
  const [entry] = (await openFileSet([folder])).entries;
  expect(LARGE.subarray(0, 70_000).equals(await entry.head(70_000))).toBe(true);
  expect(LARGE.equals(await entry.read())).toBe(true);
  expect(LARGE.equals(await buffer(entry.stream()))).toBe(true);
});

test("a ZIP that declares too much is refused before anything is inflated", async () => {
  const files = Object.fromEntries(Array.from({ length: 9 }, (_, i) => [`${i}.csv`, "1"]));
  await expect(changedZip(files, (record) => record.writeUInt32LE(0xfffffff0, SIZE))).rejects.toMatchObject({
    status: 413,
    message: expect.stringContaining("show.zip: It inflates to over 32 GiB"),
  });
});

test.each([
  { fault: "inflates past its size", at: SIZE, value: 1_200_000, status: 413, cause: "inflates past the 1200000" },
  { fault: "ends before its size", at: SIZE, value: 2_000_000, status: 400, cause: "cut short" },
  { fault: "has a wrong checksum", at: CRC, value: 1, status: 400, cause: "checksum is wrong" },
])("an entry that $fault is refused, whole or streamed", async ({ at, value, status, cause }) => {
  const [entry] = (await changedZip({ large: LARGE }, (record) => record.writeUInt32LE(value, at))).entries;
  const failure = { status, message: expect.stringMatching(`^large: .*${cause}`) };
  await expect(entry.read()).rejects.toMatchObject(failure);
  await expect(buffer(entry.stream())).rejects.toMatchObject(failure);
});

test("ZIPs nested too deep are refused", async () => {
  let zip = await zipOf(DRONES);
  for (let i = 0; i < 3; i++) zip = await zipOf({ "show.zip": zip });
  await expect(memoryFileSet({ "show.zip": zip })).rejects.toMatchObject({ status: 413 });
});

test("what cannot be opened says why", async () => {
  const zip = await zipOf(DRONES);
  await expect(changedZip(DRONES, (record) => record.writeUInt16LE(1, FLAGS))).rejects.toThrow("is encrypted");
  await expect(changedZip(DRONES, (record) => record.writeUInt16LE(14, METHOD))).rejects.toThrow("by method 14");
  await expect(memoryFileSet({ "show.zip": zip.subarray(0, -30) })).rejects.toThrow("show.zip: The ZIP is cut short");
  await expect(zipNamed(Buffer.from("../1.csv"))).rejects.toThrow("leaves the archive");
  await expect(changedZip({ a: "1", b: "2" }, (record) => record.write("a", NAME))).rejects.toThrow("twice");
  await expect(memoryFileSet({ "a.skyc": zip, "b.skyc": zip })).rejects.toThrow("holds 2 archives");
  await expect(memoryFileSet({ "show.csv": "" })).rejects.toThrow("show.csv: It is empty");
  await expect(memoryFileSet({ "show.zip": await zipOf({ "empty/": "" }) })).rejects.toThrow("It is empty");
  await expect(openFileSet([folderOf({})])).rejects.toThrow("It is empty");
  await expect(openFileSet([join(folderOf({}), "gone")])).rejects.toThrow("gone: There is no such file");
  await expect(openFileSet([])).rejects.toThrow("There is no file");
});

test("a damaged ZIP gives nothing but an ImportError", async () => {
  const zip = await zipOf({ "1.csv": "0,1,2,3\n".repeat(20), "2.csv": "4,5,6,7\n".repeat(20) });
  const property = fc.asyncProperty(damaged(zip), async (bytes) => {
    try {
      for (const entry of (await memoryFileSet({ "show.zip": bytes })).entries) {
        await entry.head(16);
        await buffer(entry.stream());
      }
    } catch (error) {
      expect(error).toBeInstanceOf(ImportError);
    }
  });
  await fc.assert(property, { numRuns: 500 });
});

test.each([
  ["counts", crc32("old.csv"), "新.csv"],
  ["is ignored once the entry has been renamed", 1, "old.csv"],
])("Info-ZIP's Unicode path %s, in a ZIP with a comment", async (_, checksum, name) => {
  const field = Buffer.concat([Buffer.of(1, 0, 0, 0, 0), Buffer.from("新.csv")]);
  field.writeUInt32LE(checksum, 1);
  const zip = Buffer.from(zipSync({ "old.csv": [Buffer.from("1"), { extra: { 28789: field } }] }));
  const comment = Buffer.from("PK\x05\x06 is also how the end of a ZIP begins");
  zip.writeUInt16LE(comment.length, zip.length - 2);
  expect(await contentsOf(memoryFileSet({ "show.zip": Buffer.concat([zip, comment]) }))).toEqual([[name, "1"]]);
});
