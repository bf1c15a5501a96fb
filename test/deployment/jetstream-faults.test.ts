// What goes wrong with JetStream itself, and with the order in which a stage is started.

import { cp, rm, stat, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { Api } from "#client/index.ts";
import { OWNER_NAMES } from "#contract/limits/service-defaults.ts";
import { testFolder } from "#kit/folder.ts";
import { startJetStream, startJetStreamCluster, startNats } from "#kit/nats.ts";
import { type Program, swarmstage } from "#kit/program.ts";
import { Sender } from "#kit/sender.ts";
import { localFlags, metric, startStage } from "#kit/stage.ts";
import { until } from "#kit/until.ts";

const LONG = { timeout: 180_000 };
const z = [0, 600].map((timeS) => ({ timeS, value: timeS * 10 }));
const SHOW = { name: "Climb", tracks: [{ sections: [{ droneId: 1, curves: { z } }] }] };

/** Services with a folder for each instance, behind a gateway. */
async function openVenue(natsUrl: string) {
  const root = await testFolder();
  const run = (name: string, instance: string, flags: string[] = [], url = natsUrl): Program => {
    const place = [...localFlags(join(root, instance)), "--nats", url, "--instance", instance];
    const program = swarmstage(["service", name, ...place, ...flags]);
    onTestFinished(async () => void (await program.stop("SIGKILL")));
    return program;
  };
  const [, url] = await run("viewer-gateway", "gateway").printed(/Open (http\S+\d)\./);
  return { root, run, api: new Api(url) };
}

function untilRole(api: Api, name: string, instance: string, role: string, ready = true): Promise<unknown> {
  return until(`${instance} as the ${role} ${name}`, async () => {
    expect((await api.getServices()).services).toContainEqual(expect.objectContaining({ name, instance, role, ready }));
    return true;
  });
}

const tokenNames = async (api: Api) => (await api.getTokens()).tokens.map(({ name }) => name);

it("hands over every service, to standbys that were started first", LONG, async () => {
  const nats = await startJetStream();
  onTestFinished(async () => void (await nats.stop()));
  const { run, api } = await openVenue(nats.url);
  run("ingest", "ingest");
  await Promise.all(OWNER_NAMES.map((name) => run(name, "b", ["--standby"]).printed(/Standing by/)));
  for (const name of OWNER_NAMES) run(name, "a");
  for (const name of OWNER_NAMES) await untilRole(api, name, "b", "standby");
  const { id } = await api.createShow(SHOW);
  await api.loadShow(id);
  await api.play();
  await api.patchLiveLimits({ minDistanceM: 2.5 });
  await api.createToken({ name: "Guest", role: "viewer" });

  for (const name of ["sequencer", "safety", "control"]) {
    expect(await api.handOver({ params: { name } })).toMatchObject({ instance: "b" });
  }
  expect(await api.getTransport()).toMatchObject({ showId: id, state: "playing" });
  expect(await api.getLiveLimits()).toMatchObject({ minDistanceM: 2.5 });
  expect(await tokenNames(api)).toEqual(["Guest"]);
});

it("fills an emptied JetStream from the folder that served last, never from a stale standby", LONG, async () => {
  const store = await testFolder();
  const nats = await startNats(undefined, ["--jetstream", "--store_dir", store]);
  onTestFinished(async () => void (await nats.stop()));
  const emptyJetStream = async (): Promise<void> => {
    await nats.stop();
    await rm(join(store, "jetstream"), { recursive: true });
    await nats.startAgain();
  };
  const { run, api } = await openVenue(nats.url);
  let [first, second] = [run("control", "a"), run("control", "b", ["--standby"])];
  await untilRole(api, "control", "b", "standby");
  await api.createToken({ name: "Kept", role: "viewer" });
  const { id } = await api.createToken({ name: "Revoked", role: "viewer" });
  await api.handOver({ params: { name: "control" } });
  await untilRole(api, "control", "a", "standby");
  await first.stop();
  await api.deleteToken(id);

  await emptyJetStream();
  await second.printed(/JetStream has lost its data[\s\S]*Standing by/);
  await until("a change", () => api.createToken({ name: "Later", role: "viewer" }));
  await second.stop();

  await emptyJetStream();
  first = run("control", "a", ["--standby"]);
  await untilRole(api, "control", "a", "standby", false);
  second = run("control", "b");
  await untilRole(api, "control", "a", "standby");
  await second.stop("SIGKILL");
  await untilRole(api, "control", "a", "active");
  expect((await tokenNames(api)).sort()).toEqual(["Kept", "Later"]);
});

it("keeps a folder out that a backup has replaced, even while that is away", LONG, async () => {
  const nats = await startJetStream();
  onTestFinished(async () => void (await nats.stop()));
  const { root, run, api } = await openVenue(nats.url);
  const first = run("control", "a");
  const { id } = await until("control", () => api.createToken({ name: "Revoked", role: "viewer" }));
  await first.stop();
  await cp(join(root, "a"), join(root, "b"), { recursive: true });
  await rm(join(root, "b", "control", ".replica"), { recursive: true });
  const second = run("control", "b");
  await untilRole(api, "control", "b", "active");
  await api.deleteToken(id);
  await second.stop();
  await run("control", "a").printed(/serviceSuperseded/);
  run("control", "b");
  expect(await until("control", () => tokenNames(api))).toEqual([]);
});

it("never serves beside one whose NATS user is denied JetStream", LONG, async () => {
  const folder = await testFolder();
  const users = `{ user: full, password: p }, { user: denied, password: p, permissions: { publish: { deny: "$JS.>" } } }`;
  await writeFile(join(folder, "nats.conf"), `authorization { users: [${users}] }`);
  const nats = await startNats(undefined, ["--jetstream", "--store_dir", folder, "-c", join(folder, "nats.conf")]);
  onTestFinished(async () => void (await nats.stop()));
  const [full, denied] = ["full", "denied"].map((user) => nats.url.replace("//", `//${user}:p@`));
  const { root, run, api } = await openVenue(full);
  const leased = run("control", "a");
  await untilRole(api, "control", "a", "active");
  await run("control", "b", [], denied).printed(/secondService/);
  await leased.stop();

  await run("control", "c", [], denied).printed(/may not use JetStream/);
  await untilRole(api, "control", "c", "active");
  await run("control", "d").printed(/secondService/);
  await api.createToken({ name: "Guest", role: "viewer" });
  expect(await run("control", "e", ["--standby"], denied).exited).toBe(1);

  run("control", "f", ["--standby"]);
  await until("its copy of the older data", () => stat(join(root, "f", "control", ".replica", "files.json")));
  await untilRole(api, "control", "f", "standby", false);
  await expect(api.handOver({ params: { name: "control" } })).rejects.toMatchObject({ status: 409 });
});

it("refuses changes without a quorum, keeps the picture, recovers, and fills an empty folder", LONG, async () => {
  const cluster = await startJetStreamCluster();
  onTestFinished(async () => void (await cluster.stop()));
  const stage = await startStage({ flags: ["--nats", cluster.url] });
  onTestFinished(stage.stop);
  const { api } = stage;
  const sender = await Sender.open(stage.udpPort);
  onTestFinished(() => sender.close());
  sender.repeat((frame) => [{ id: 9, at: [0, 0, frame / 10], color: [9, 9, 9, 255] }]);
  const { id } = await until("the sequencer", () => api.createShow(SHOW));
  const token = await api.createToken({ name: "Guest", role: "viewer" });
  await api.loadShow(id);
  const changes = [
    () => api.patchConfig({ heartbeatTimeoutS: 7 }),
    () => api.setAnchor({ latitude: 46, longitude: 7, altitudeM: 500 }),
    () => api.patchLiveLimits({ minDistanceM: 2.5 }),
    () => api.deleteToken(token.id),
    () => api.takeHold(),
    () => api.createSite({ body: { name: "Arena" } }),
    () => api.addFixtures({ body: { profile: "Plain PAR", count: 2 } }),
    () => api.groundAircraft({ params: { droneId: 1 }, body: { note: "Cracked arm" } }),
    () => api.createShow(SHOW),
    () => api.patchShow(id, { name: "Opening night" }),
    () => api.editKeys(id, { ids: "1", curves: ["z"], moveValue: 100 }),
    () => api.play(),
    () => api.startRecording({ name: "Flight" }),
    () => api.lock(),
  ];

  const lost = cluster.nodes.slice(1);
  await Promise.all(lost.map(({ program }) => program.stop("SIGKILL")));
  await until("the problem", async () => (await api.getProblems()).problems.some(({ code }) => code === "noQuorum"));
  for (const change of changes) {
    await expect(change(), String(change)).rejects.toMatchObject({ status: 503 });
  }
  expect(await api.getTransport()).toMatchObject({ state: "stopped" });
  const frames = async () => Number(metric(await stage.metrics("state"), "swarmstage_frames_published_total"));
  const before = await frames();
  await until("more frames", async () => (await frames()) > before + 10);

  await Promise.all(lost.map((node) => node.startAgain()));
  for (const change of changes) await until(String(change), () => change().then(() => true), 60_000);
  await stage.restart({ meanwhile: () => rm(stage.dataDir, { recursive: true }) });
  expect(await until("the show", () => new Api(stage.url).getShow(id))).toMatchObject({ name: "Opening night" });
});
