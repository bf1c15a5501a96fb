import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { readUndo, writeUndo } from "./undo-log.ts";

const NO_DIFFERENCE = { removed: [{ name: "Main", sections: [] }], added: [{ name: "Main", sections: [] }] };

test.each([
  { limit: "200 edits", count: 200, bytes: 1 },
  { limit: "1 GiB", count: 4, bytes: 2 ** 28 },
])("at $limit, a new edit takes the place of the oldest", async ({ count, bytes }) => {
  const folder = await mkdtemp(join(tmpdir(), "undo-log-"));
  onTestFinished(() => rm(folder, { recursive: true }));
  const earlier = Array.from({ length: count }, (_, index) => ({ revision: index + 1, idShift: 0, bytes }));
  const entries = await writeUndo(folder, earlier, { revision: count + 1, idShift: 0 }, NO_DIFFERENCE);
  expect(entries.map(({ revision }) => revision)).toEqual(earlier.map(({ revision }) => revision + 1));
  expect(await readUndo(folder, entries, count + 1, 0)).toEqual(NO_DIFFERENCE);
  await expect(readUndo(folder, entries, 1, 0)).rejects.toMatchObject({ status: 404 });
});
