import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { connect, type Problem } from "#client/index.ts";
import { startNats } from "#kit/nats.ts";
import { Rig } from "#kit/rig.ts";
import { timeouts } from "#kit/stage.ts";
import { until } from "#kit/until.ts";

test("a dead service can be acknowledged, and is still a problem after state restarts, until it is retired", async () => {
  const nats = await startNats();
  const rig = await Rig.plan(nats.url, timeouts({ serviceDown: 2600 }));
  onTestFinished(async () => {
    await rig.stop();
    await nats.stop();
  });
  const { api } = rig;
  const down = async () => (await api.getProblems()).problems.find(({ code }) => code === "serviceDown");
  rig.start("viewer-gateway", "state", "safety");
  const stored = join(rig.dataDir, "state", "services.json");
  await until("safety to be known", async () => (await readFile(stored, "utf8")).includes("safety"), 40_000);
  await until("the gateway", () => api.getProblems());
  await expect(api.retireService("safety")).rejects.toMatchObject({ status: 409 });
  await expect(api.retireService("catering")).rejects.toMatchObject({ status: 404 });

  await Promise.all([rig.kill("safety"), rig.kill("state")]);
  // Without state, only the stream has problems: the gateway's own.
  const station = await connect(rig.url);
  onTestFinished(() => station.close());
  let streamed: Problem | undefined;
  station.on("status", ({ problems }) => (streamed = problems.find(({ params }) => params.services === "state")));
  const epochs: string[] = [];
  station.on("status", ({ epoch }) => epochs.push(epoch));
  await until("the gateway's problem", () => streamed?.acknowledged === false);
  expect(epochs.at(-1)).toBe("");
  await api.acknowledgeProblem("serviceDown");
  await until("the acknowledgement", () => streamed?.acknowledged);

  rig.start("state");
  expect(await until("the problem", down, 30_000)).toMatchObject({
    params: { services: "safety" },
    acknowledged: false,
  });
  await until("the new state's epoch", () => !!epochs.at(-1));
  await api.retireService("safety");
  expect(await down()).toBeUndefined();
  expect(await readFile(stored, "utf8")).not.toContain("safety");
});
