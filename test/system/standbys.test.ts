import { readFile, rm } from "node:fs/promises";
import { join } from "node:path";
import { afterAll, beforeAll, expect, it } from "vitest";
import { Api } from "#client/index.ts";
import { type Nats, startJetStream, startNats } from "#kit/nats.ts";
import { type Program, swarmstage } from "#kit/program.ts";
import { localFlags, scratchFolder } from "#kit/stage.ts";
import { until } from "#kit/until.ts";

const programs: Program[] = [];
let nats: Nats;
let root: string;
let api: Api;
let first: Program;
let ingest: Program;

/** Each instance has a folder of its own. */
function run(name: string, instance: string, flags: string[] = [], url = nats.url): Program {
  const place = [...localFlags(join(root, instance)), "--nats", url, "--instance", instance];
  const program = swarmstage(["service", name, ...place, ...flags]);
  programs.push(program);
  return program;
}

/** Waits until the ready copies of state are these. */
function untilRoles(active: string, standby?: string): Promise<unknown> {
  return until(`${active} to be active`, async () => {
    const { services } = await api.getServices();
    const ready = services.filter((service) => service.name === "state" && service.ready);
    const instancesOf = (role: string) => ready.flatMap((one) => (one.role === role ? [one.instance] : [])).join();
    return instancesOf("active") === active && instancesOf("standby") === (standby ?? "");
  });
}

const setTimeoutS = (heartbeatTimeoutS: number) => api.patchConfig({ heartbeatTimeoutS });
const timeoutS = async () => (await api.getConfig()).heartbeatTimeoutS;

beforeAll(async () => {
  [nats, root] = await Promise.all([startJetStream(), scratchFolder()]);
  first = run("state", "a");
  run("control", "control");
  ingest = run("ingest", "ingest");
  const [, url] = await run("viewer-gateway", "gateway").printed(/Open (http\S+\d)\./);
  api = new Api(url);
});

afterAll(async () => {
  await Promise.all(programs.map((program) => program.stop("SIGKILL")));
  await nats.stop();
  await rm(root, { recursive: true, force: true });
});

it.concurrent("keeps every change through a hand-over, a kill, a pause and a stop", { timeout: 180_000 }, async () => {
  const handOver = () => api.handOver({ params: { name: "state" } });
  await untilRoles("a");
  await until("control", () => setTimeoutS(11).catch(() => false));
  await api.patchConfig({ aircraftSenders: ["192.0.2.7"] });
  await expect(handOver()).rejects.toMatchObject({ status: 409, message: expect.stringMatching(/no standby/) });

  let second = run("state", "b", ["--standby"]);
  await Promise.all([untilRoles("a", "b"), run("state", "stranger").printed(/secondState/)]);
  expect(await handOver()).toMatchObject({ instance: "b" });
  expect(await timeoutS()).toBe(11);
  await untilRoles("b", "a");

  const shared = { heartbeatTimeoutS: 12, allowedSenders: ["192.0.2.0/24"], dmxArtnetOffset: 5 };
  await until("what ingest had before the standby", async () =>
    (await readFile(join(root, "b", "state", "settings.json"), "utf8")).includes("192.0.2.7"),
  );
  await api.patchConfig(shared);
  await Promise.all([second.stop("SIGKILL"), ingest.stop("SIGKILL")]);
  run("ingest", "other-ingest");
  await untilRoles("a");
  await until("the receiver's settings in another ingest", async () => {
    expect(await api.getConfig()).toMatchObject({ ...shared, aircraftSenders: ["192.0.2.7"] });
    return true;
  });
  expect(await timeoutS()).toBe(12);
  await until("the warning", async () => (await api.getProblems()).problems.some(({ code }) => code === "tookOver"));
  // Its folder makes it the standby, without the flag.
  second = run("state", "b");
  await untilRoles("a", "b");

  if (process.platform === "win32") return;
  first.child.kill("SIGSTOP");
  await untilRoles("b");
  await setTimeoutS(13);
  first.child.kill("SIGCONT");
  await untilRoles("b", "a");
  expect(await second.stop()).toBe(0);
  await untilRoles("a");
  expect(await timeoutS()).toBe(13);

  expect((await api.getAudit()).entries.map(({ code }) => code)).toContain("handOverService");
});

it.concurrent("refuses a standby that could never take over, with the remedy", async () => {
  const plain = await startNats();
  const [onPlain, standby] = [run("safety", "plain", ["--standby"], plain.url), run("ingest", "i", ["--standby"])];
  const codes = await Promise.all([onPlain.exited, standby.exited]).finally(() => plain.stop());
  expect(codes).toEqual([1, 1]);
  expect(onPlain.output).toContain("Start nats-server with -js");
  expect(standby.output).toContain("without --standby");
});
