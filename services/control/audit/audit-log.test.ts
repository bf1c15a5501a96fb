import { appendFile, readdir, rm, stat, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { testFolder } from "#kit/folder.ts";
import { DataFolder } from "#runtime/storage/data-folder.ts";
import { AuditLog } from "./audit-log.ts";
import { segmentName } from "./segment.ts";

const SIZE = { segmentBytes: 1000, segments: 4 };
const rest = { timeMs: 1, actor: "操作员", action: "PUT /lock", detail: "a\nb", status: 200, via: "http", address: "" };
const entries = (...ids: Array<string | number>) => ids.map((id) => ({ ...rest, id: `${id}`, code: "lock" }));
const listed = async (log: AuditLog) => (await log.list(100)).map(({ number, id }) => `${number}${id}`);

async function setUp() {
  const folder = await testFolder();
  return { folder, open: () => new AuditLog(new DataFolder(folder, { report() {} }), SIZE) };
}

describe("the audit log", () => {
  it("stores an entry once, however often it is sent, across a restart too", async () => {
    const { open } = await setUp();
    await open().append(entries("a", "b", "a"));
    const log = open();
    await log.append(entries("b", "c"));
    expect(await listed(log)).toEqual(["3c", "2b", "1a"]);
    expect(await log.list(1)).toEqual([{ ...rest, id: "c", number: 3, code: "lock" }]);
  });

  it.each([
    ["", undefined],
    ['{"to":"a1"}', undefined],
    ["Ana holds it.", "Ana holds it."],
    ['{"models":[{"assetId":"a… Too many.', "Too many."],
    [`${JSON.stringify({ name: 'Wait… for {it} "now"' })} It is locked.`, "It is locked."],
  ])("gives a released entry a code, and the end of its detail, %j, as a note", async (detail, sentence) => {
    const { open } = await setUp();
    await open().append([{ ...rest, id: "a", detail }]);
    const [{ code, note }] = await open().list(1);
    expect([code, note?.detail]).toEqual(["lock", sentence]);
  });

  it("carries on after a line that a crash tore", async () => {
    const { folder, open } = await setUp();
    await open().append(entries("a"));
    await appendFile(join(folder, "audit", segmentName(1)), '{"number":2,"timeMs');
    await open().append(entries("b"));
    expect(await listed(open())).toEqual(["2b", "1a"]);
  });

  it("drops its oldest files to stay within its size, and pages across the rest", async () => {
    const { folder, open } = await setUp();
    const log = open();
    await log.append(entries(...Array(50).keys()));
    for (let id = 50; id < 60; id++) await log.append(entries(id));
    const names = await readdir(join(folder, "audit"));
    expect(names).toHaveLength(SIZE.segments);
    for (const name of names) expect((await stat(join(folder, "audit", name))).size).toBeLessThan(SIZE.segmentBytes);

    const numbers: number[] = [];
    for (let page = await log.list(5); page.length > 0; page = await log.list(5, numbers.at(-1))) {
      numbers.push(...page.map(({ number }) => number));
    }
    const oldest = Number.parseInt(names.sort()[0], 10);
    expect(numbers).toEqual(Array.from({ length: 61 - oldest }, (_, i) => 60 - i));
  });

  it("refuses what it cannot write, and takes it when it is sent again", async () => {
    const { folder, open } = await setUp();
    const log = open();
    await writeFile(join(folder, "audit"), "in the way");
    await expect(log.append(entries("a"))).rejects.toMatchObject({ status: 507 });
    await rm(join(folder, "audit"));
    await log.append(entries("a"));
    expect(await listed(log)).toEqual(["1a"]);
  });
});
