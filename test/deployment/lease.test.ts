import { rm } from "node:fs/promises";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { Api } from "#client/index.ts";
import { startJetStreamCluster } from "#kit/nats.ts";
import { type Program, swarmstage } from "#kit/program.ts";
import { localFlags, scratchFolder } from "#kit/stage.ts";
import { until } from "#kit/until.ts";

it("takes over on a cluster when the active service hangs with its NATS node", { timeout: 180_000 }, async () => {
  const [cluster, root] = await Promise.all([startJetStreamCluster(), scratchFolder()]);
  const programs: Program[] = [];
  onTestFinished(async () => {
    await Promise.all(programs.map((program) => program.stop("SIGKILL")));
    await cluster.stop();
    await rm(root, { recursive: true, force: true });
  });
  const run = (name: string, node: number, ...flags: string[]): Program => {
    const place = ["--nats", `${cluster.nodes[node].url},${cluster.url}`, "--instance", `node-${node}`];
    const program = swarmstage(["service", name, ...localFlags(join(root, `${node}`)), ...place, ...flags]);
    programs.push(program);
    return program;
  };
  const [, url] = await run("viewer-gateway", 2).printed(/Open (http\S+\d)\./);
  const api = new Api(url);
  const find = async (node: number) =>
    (await api.getServices()).services.find(({ instance, ready }) => ready && instance === `node-${node}`);
  const untilRole = (node: number, role: string) => until(role, async () => (await find(node))?.role === role, 60_000);

  const machine = [run("sequencer", 0), cluster.nodes[0].program];
  run("sequencer", 1, "--standby");
  await untilRole(1, "standby");
  for (const { child } of machine) child.kill("SIGSTOP");
  await untilRole(1, "active");
  for (const { child } of machine) child.kill("SIGCONT");
  await untilRole(0, "standby");
  expect(await find(1)).toMatchObject({ role: "active", generation: 2 });
});
