import { readdir, readFile, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { expect, test } from "vitest";
import { z } from "zod";
import { testFolder } from "#kit/folder.ts";
import { DataFolder } from "./data-folder.ts";

async function setUp() {
  const folder = await testFolder();
  const problems = {};
  const report = (code, finding) => Object.assign(problems, { [code]: finding?.count ? finding.params : undefined });
  const open = (path = folder) => new DataFolder(path, { report }).open("count.json", 1, z.number());
  return { folder, problems, open };
}

test("of saves that overlap, the last is what opens next time, and nothing else is left", async () => {
  const { folder, open } = await setUp();
  const document = await open();
  await Promise.all([1, 2, 3].map(document.save));
  expect([document.initial, (await open()).initial]).toEqual([undefined, 3]);
  expect(await readdir(folder)).toEqual(["count.json"]);
});

test("a file saved by Notepad opens", async () => {
  const { folder, open } = await setUp();
  await writeFile(join(folder, "count.json"), '\uFEFF{"format": 1,\r\n"value": 7}');
  expect((await open()).initial).toBe(7);
});

test.each(['{"format":1,"val', "", "null", '{"format":2,"value":5}', '{"format":1,"value":"five"}'])(
  "%j is named, and left untouched until the user moves it away",
  async (text) => {
    const { folder, problems, open } = await setUp();
    const path = join(folder, "count.json");
    await writeFile(path, text);
    const document = await open();
    expect([document.initial, problems.storedDataUnreadable]).toEqual([undefined, { files: path }]);
    await expect(document.save(1)).rejects.toMatchObject({ status: 409, message: expect.stringContaining(path) });
    expect(await readFile(path, "utf8")).toBe(text);

    await rm(path);
    await document.save(1);
    expect([(await open()).initial, problems.storedDataUnreadable]).toEqual([1, undefined]);
  },
);

test("a folder that cannot be written is a refusal and a problem that name the file", async () => {
  const { folder, problems, open } = await setUp();
  await writeFile(join(folder, "taken"), "");
  const document = await open(join(folder, "taken", "state"));
  await expect(document.save(1)).rejects.toMatchObject({ status: 507, message: expect.stringContaining("--data-dir") });
  expect(problems.storeFailed.file).toContain("count.json");
});
