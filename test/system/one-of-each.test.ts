import { join } from "node:path";
import { connect } from "@nats-io/transport-node";
import { expect, onTestFinished, test } from "vitest";
import { useFolder, useStage } from "#kit/fixtures.ts";
import { swarmstage } from "#kit/program.ts";
import { Sender } from "#kit/sender.ts";
import { localFlags } from "#kit/stage.ts";
import { until } from "#kit/until.ts";
import { SOLE_SERVICES } from "#runtime/service/plain-claim.ts";

const stage = await useStage({ bus: "nats", flags: ["--instance", "main"] });
const elsewhere = await useFolder();

function startService(name, dataDir, instance) {
  const program = swarmstage([
    "service",
    name,
    ...localFlags(dataDir),
    "--nats",
    stage.nats.url,
    "--instance",
    instance,
  ]);
  onTestFinished(() => program.stop());
  return program;
}

test("a second of each, even under the same name, says why it refuses, and leaves the answers to the first", async () => {
  await stage.api.patchConfig({ smoothing: 0.25 }, { ingest: "main" });
  const seconds = SOLE_SERVICES.map((name) => startService(name, join(elsewhere, name), "main"));
  await Promise.all(seconds.map((second) => second.printed(/refuses to serve, because main was there first/)));

  const refusals = await until("every problem", async () => {
    const found = (await stage.api.getProblems()).problems.filter(({ code }) => code.startsWith("second"));
    return found.length === SOLE_SERVICES.length ? found : undefined;
  });
  expect(refusals.map(({ code }) => code)).toEqual([
    ...Array(SOLE_SERVICES.length - 1).fill("secondService"),
    "secondState",
  ]);
  await stage.api.acknowledgeProblem("secondService");
  await until("every second service to be acknowledged, and no other problem", async () =>
    (await stage.api.getProblems()).problems.every((one) => one.acknowledged === (one.code === "secondService")),
  );
  const { services } = await stage.api.getServices();
  const refused = services.filter(({ ready }) => !ready);
  expect(refused.map(({ name }) => name).sort()).toEqual([...SOLE_SERVICES].sort());
  for (const { url } of refused) expect(await (await fetch(`${url}/readyz`)).text()).toContain("serves this prefix");
  expect((await fetch(`${stage.url}/readyz`)).status).toBe(200);

  const nats = await connect({ servers: stage.nats.url });
  onTestFinished(() => nats.close());
  const answers = await nats.requestMany("swarmstage.state.status.get", "", {
    strategy: "stall",
    stall: 200,
    maxWait: 5000,
  });
  let count = 0;
  for await (const _ of answers) count++;
  expect(count).toBe(1);
  expect((await stage.api.getConfig({ ingest: "main" })).smoothing).toBe(0.25);
  expect(stage.program.output).not.toContain("refuses to serve");

  expect(await Promise.all(seconds.map((second) => second.stop()))).toEqual(seconds.map(() => 0));
  const isRefusal = ({ code }) => code.startsWith("second");
  await until("no refusal", async () => !(await stage.api.getProblems()).problems.some(isRefusal));
});

test("two ingests feed one swarm, and one that restarts finds its own settings", async () => {
  let south = startService("ingest", stage.dataDir, "south");
  const { udpPort } = await until("the second ingest", () => stage.api.getConfig({ ingest: "south" }));
  const senders = await Promise.all([stage.udpPort, udpPort].map((port) => Sender.open(port)));
  for (const [side, sender] of senders.entries()) {
    onTestFinished(() => sender.close());
    sender.repeat(() => [0, 1].map((n) => ({ id: side * 10 + n, at: [side * 50, n * 10, 5] })));
  }
  await until("both halves", async () => (await stage.api.getStats()).connectedDrones === 4);

  await stage.api.patchConfig({ mavlinkVersion: "none" }, { ingest: "south" });
  await south.stop("SIGKILL");
  south = startService("ingest", stage.dataDir, "south");
  expect((await until("its return", () => stage.api.getConfig({ ingest: "south" }))).mavlinkVersion).toBe("none");
  expect((await stage.api.getConfig({ ingest: "main" })).mavlinkVersion).toBe("v2");
});
