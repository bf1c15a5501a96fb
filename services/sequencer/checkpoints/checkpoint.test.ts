import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { z } from "zod";
import { useFolder } from "#kit/fixtures.ts";
import { acknowledged, followChanges } from "#runtime/storage/changes.ts";
import { DataFolder } from "#runtime/storage/data-folder.ts";
import { Checkpoint } from "./checkpoint.ts";

const folder = await useFolder();

test("a command is acknowledged only if its checkpoint was replicated", async () => {
  let hasQuorum = true;
  const commit = async () => {
    if (!hasQuorum) throw new Error("No quorum.");
  };
  const replication = { admit: async () => {}, note() {}, commit };
  const path = join(folder, "sequencer");
  onTestFinished(followChanges(path, replication));
  const context = { data: new DataFolder(path, { report() {} }, replication), every() {} };
  const checkpoint = await Checkpoint.open(context, "transport", z.string());
  let state = "playing";
  checkpoint.keep(() => state);
  await acknowledged(() => checkpoint.save());

  [state, hasQuorum] = ["paused", false];
  await expect(acknowledged(() => checkpoint.save())).rejects.toMatchObject({ status: 503 });
  expect((await Checkpoint.open(context, "transport", z.string())).interrupted).toBe("playing");
});
