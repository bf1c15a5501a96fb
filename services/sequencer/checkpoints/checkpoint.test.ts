import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { z } from "zod";
import { useFolder } from "#kit/fixtures.ts";
import { acknowledged, followChanges } from "#runtime/storage/changes.ts";
import { DataFolder } from "#runtime/storage/data-folder.ts";
import { Checkpoint } from "./checkpoint.ts";
import { Predecessors } from "./predecessors.ts";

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

test.each([-5, 5])(
  "a standby that never heard the clock still knows a checkpoint from %i hours ahead",
  async (hours) => {
    const context = { data: new DataFolder(join(folder, `shifted${hours}`), { report() {} }), every() {} };
    const file = await context.data.open("checkpoints/transport.json", 1, z.unknown());
    await file.save({ savedAtMs: Date.now() + hours * 3_600_000, doing: "playing" });
    const open = (predecessors) => Checkpoint.open({ ...context, predecessors }, "transport", z.string());
    expect(await open(new Predecessors())).toMatchObject({ interrupted: undefined, undated: "playing" });
    expect(await open(undefined)).toMatchObject({ interrupted: undefined, undated: undefined });
  },
);
