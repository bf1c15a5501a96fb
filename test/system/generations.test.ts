import { cp, readFile, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { connect, type Msg } from "@nats-io/transport-node";
import { expect, onTestFinished, test } from "vitest";
import { Api } from "#client/index.ts";
import { useFolder, useServices } from "#kit/fixtures.ts";
import { until } from "#kit/until.ts";
import { GENERATION_HEADER } from "#runtime/bus/generations.ts";

const ADMIN = "the-first-admin-token-of-this-test";
const OWNERS = ["control", "state"];
const SUPERSEDED = /another folder has replaced its own/;
const anchorAt = (latitude) => ({ latitude, longitude: 8, altitudeM: 400 });

const { nats, dataDir, run } = await useServices(["--instance", "main"], { SWARMSTAGE_ADMIN_TOKEN: ADMIN });
const copy = await useFolder();
const startOwners = (folder, names = OWNERS) => names.map((name) => run(name, { flags: ["--data-dir", folder] }));
const stopAll = (programs) => Promise.all(programs.map((program) => program.stop("SIGKILL")));

const olds = startOwners(dataDir);
const [url] = await run("viewer-gateway", { flags: ["--trust-proxy"] }).printed(/http:\/\/[\w.]+:\d+/);
const admin = new Api(url, { token: ADMIN });
let replacements;

function untilServing(generation, names = OWNERS) {
  return until(`generation ${generation}`, async () => {
    const { services } = await admin.getServices();
    return names.every((name) =>
      services.some((one) => one.name === name && one.ready && one.generation === generation),
    );
  });
}

/** The last that the owners have published on each subject, with its headers. */
async function overhear() {
  const connection = await connect({ servers: nats.url });
  onTestFinished(() => connection.close());
  const last = new Map<string, Msg>();
  const subscription = connection.subscribe("swarmstage.>", {
    callback(_error, message) {
      if (message.headers?.has(GENERATION_HEADER) && !message.reply) last.set(message.subject, message);
    },
  });
  const hasHeard = (word) => [...last.keys()].some((subject) => subject.includes(word));
  await until("the tokens and the anchor", () => hasHeard("access") && hasHeard("status"));
  subscription.unsubscribe();
  return () => {
    for (const { subject, data, headers } of last.values()) connection.publish(subject, data, { headers });
    return connection.flush();
  };
}

test("owners that wake after being replaced from a stale copy undo nothing, and stop themselves", async () => {
  await untilServing(1);
  const leaver = await admin.createToken({ name: "Leaver", role: "admin" });
  await admin.setAnchor(anchorAt(10));
  const repeatOldMessages = await overhear();
  onTestFinished(() => olds.forEach(({ child }) => void child.kill("SIGCONT")));
  for (const { child } of olds) child.kill("SIGSTOP");
  await cp(dataDir, copy, { recursive: true });
  // Only the gateway now knows which generation the replacements must exceed.
  for (const name of OWNERS) await rm(join(copy, name, "generation.json"));
  replacements = startOwners(copy);
  await untilServing(2);
  expect(JSON.parse(await readFile(join(copy, "state", "generation.json"), "utf8")).value.number).toBe(2);

  await admin.deleteToken(leaver.id);
  const anchor = await admin.setAnchor(anchorAt(20));
  const lock = await admin.lock();
  const expectNothingUndone = async () => {
    const refusal = await new Api(url, { token: leaver.token }).getLock().catch((error) => error);
    // Repeated failures are throttled.
    expect([401, 429]).toContain(refusal.status);
    expect(await Promise.all([admin.getAnchor(), admin.getLock()])).toEqual([anchor, lock]);
  };
  await repeatOldMessages();
  await expectNothingUndone();
  for (const { child } of olds) child.kill("SIGCONT");
  do await expectNothingUndone();
  while (!olds.every(({ output }) => SUPERSEDED.test(output)));
  await expectNothingUndone();

  await until("the old ones to be listed without a role", async () => {
    const roles = (await admin.getServices()).services.filter(({ name }) => name === "state").map(({ role }) => role);
    return roles.join() === "active,";
  });
});

test("a superseded folder does not serve while its replacement is away, even if it never learnt of it", async () => {
  await stopAll([...olds, ...replacements]);
  const file = join(dataDir, "state", "generation.json");
  await writeFile(file, (await readFile(file, "utf8")).replace('"isSuperseded": true', '"isSuperseded": false'));
  const restarted = startOwners(dataDir);
  await Promise.all(restarted.map((program) => program.printed(SUPERSEDED)));
  await stopAll(restarted);
});

test("a gateway that stayed up follows an owner that starts from an empty folder", async () => {
  await rm(join(dataDir, "control"), { recursive: true });
  startOwners(dataDir, ["control"]);
  await untilServing(3, ["control"]);
  await until("the lock to be gone", async () => (await admin.getLock()).lock === null);
});
