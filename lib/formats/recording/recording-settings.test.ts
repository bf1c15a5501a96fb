import { copyFile, open, readdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { McapStreamReader } from "@mcap/core";
import { expect, test, vi } from "vitest";
import { testFolder } from "#kit/folder.ts";
import { indexAt, readIndex } from "./read-index.ts";
import { JOURNAL_SUFFIX, readSettings, restoreEnding, writeSettings } from "./recording-settings.ts";
import { copyWithPlan } from "./setup/replace-plan.ts";

const RELEASED = "test/fixtures/data-1/sequencer/recordings/0423e189-0149-4635-9129-3499b334beec.mcap";
const label = { name: "首飞", cues: [{ timeS: 1, name: "up" }], revision: 2 };
const removed = vi.hoisted(() => {
  // Test files share their modules, and one that was loaded before has the real `rm`.
  vi.resetModules();
  return new Map();
});

vi.mock("node:fs/promises", async (original) => {
  const real = await original();
  const remove = async (path, options) => {
    if (path.endsWith(".ending")) removed.set(path, await real.readFile(path));
    return real.rm(path, options);
  };
  return { ...real, rm: remove };
});

async function setUp() {
  const folder = await testFolder();
  const path = join(folder, "flight.mcap");
  await copyFile(RELEASED, path);
  return { folder, path };
}

test("the last of each part holds, the frames stay, and the file reads from end to end", async () => {
  const { folder, path } = await setUp();
  const { chunks, contents } = await indexAt(path);
  await writeSettings(path, { label, limits: { minDistanceM: 5 } });
  await writeSettings(path, { limits: { minDistanceM: 6 } });
  expect(await readdir(folder)).toEqual(["flight.mcap"]);
  expect(await indexAt(path)).toMatchObject({ chunks, contents });
  const reader = new McapStreamReader({
    includeChunks: true,
    decompressHandlers: { zstd: () => new Uint8Array() },
    validateCrcs: false,
  });
  reader.append(await readFile(path));
  while (reader.nextRecord());
  expect(reader.done()).toBe(true);

  await copyWithPlan(path, `${path}.copy`, null);
  for (const each of [path, `${path}.copy`])
    expect(await readSettings(each)).toEqual({ label, limits: { minDistanceM: 6 } });
});

test("a write that is torn at any byte is taken back", async () => {
  const { path } = await setUp();
  const before = await readFile(path);
  await writeSettings(path, { label });
  const [after, journal] = [await readFile(path), removed.get(path + JOURNAL_SUFFIX)];
  for (let at = Number(journal.readBigUInt64LE()); at < after.length; at += 1999) {
    await writeFile(path, Buffer.concat([after.subarray(0, at), before.subarray(at)]));
    await writeFile(path + JOURNAL_SUFFIX, journal);
    await restoreEnding(path);
    expect(before.equals(await readFile(path))).toBe(true);
  }
});

test("a file whose ending is replaced again and again while it is read is not taken for one that was cut short", async () => {
  const { path } = await setUp();
  const { contents } = await indexAt(path);
  const file = await open(path, "r");
  let renames = 0;
  const stat = async () => {
    const stats = await file.stat();
    if (renames++ < 6) await writeSettings(path, { label });
    return stats;
  };
  const index = await readIndex({ stat, read: file.read.bind(file) }).finally(() => file.close());
  expect([index.contents, index.unfinished]).toEqual([contents, undefined]);
});
