import { readdir, readFile, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { scratchFolder } from "#kit/stage.ts";
import { restoreReplaced } from "./rename.ts";

test("a crash while a file made way for its successor loses neither", async () => {
  const folder = await scratchFolder();
  onTestFinished(() => rm(folder, { recursive: true }));
  const names = ["a.mcap.1.replaced", "a.mcap.2.replaced", "b.mcap", "b.mcap.3.replaced"];
  for (const name of names) await writeFile(join(folder, name), name);
  await restoreReplaced(folder);
  expect(await readdir(folder)).toEqual(["a.mcap", "b.mcap"]);
  const texts = ["a.mcap", "b.mcap"].map((name) => readFile(join(folder, name), "utf8"));
  expect(await Promise.all(texts)).toEqual(["a.mcap.2.replaced", "b.mcap"]);
});
