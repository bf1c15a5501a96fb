// Two machines' services, one of them with its clocks hours ahead, under a sender that is aimed at both.
import { readdir } from "node:fs/promises";
import { join } from "node:path";
import { connect, isStale } from "swarmstage/client";
import { expect, test } from "vitest";
import { Api } from "#client/index.ts";
import { closeAfterAll, useFolder, useSender } from "#kit/fixtures.ts";
import { startJetStream } from "#kit/nats.ts";
import { swarmstage } from "#kit/program.ts";
import { localFlags } from "#kit/stage.ts";
import { until } from "#kit/until.ts";

const OWNERS = ["state", "sequencer", "safety"];
const FRAME_S = 1 / 30;
const CLOCKS = {
  north: {},
  south: {
    CLOCK_SHIFT_MS: `${5 * 3_600_000}`,
    NODE_OPTIONS: `--import ${new URL("../kit/shifted-clock.js", import.meta.url)}`,
  },
};
const z = [0, 600].map((timeS) => ({ timeS, value: timeS * 100 }));
const SHOW = { name: "Climb", tracks: [{ name: "Main", sections: [{ droneId: 100, curves: { z } }] }] };

const folder = await useFolder();
const nats = closeAfterAll(await startJetStream(), ({ stop }) => stop());
const programs = closeAfterAll(new Map(), (all) => Promise.all([...all.values()].map((one) => one.stop("SIGKILL"))));

function start(machine, name, ...flags) {
  const where = [...localFlags(join(folder, machine)), "--nats", nats.url, "--instance", machine];
  const program = swarmstage(["service", name, ...where, ...flags], CLOCKS[machine]);
  programs.set(`${machine} ${name}`, program);
  return program;
}
const kill = (machine, names) => Promise.all(names.map((name) => programs.get(`${machine} ${name}`).stop("SIGKILL")));

function untilRole(machine, role) {
  const hasRole = async () => {
    const { services } = await api.getServices();
    const ready = services.filter((one) => one.instance === machine && one.role === role && one.ready);
    return OWNERS.every((name) => ready.some((one) => one.name === name));
  };
  return until(`${machine} to be ${role}`, hasRole, 60_000);
}

/** The show time less this process's clock times the rate: its least and its most, given how long the answer took. */
async function lead() {
  const askedAtS = performance.now() / 1000;
  const { timeS, rate } = await api.getTransport();
  return { least: timeS - (performance.now() / 1000) * rate, most: timeS - askedAtS * rate };
}
async function bestLead() {
  const leads = [];
  while (leads.length < 20) leads.push(await lead());
  return { least: Math.max(...leads.map(({ least }) => least)), most: Math.min(...leads.map(({ most }) => most)) };
}

for (const name of [...OWNERS, "control", "ingest"]) start("north", name);
const [, url] = await start("north", "viewer-gateway").printed(/Open (http\S+\d)\./);
const api = new Api(url);
await untilRole("north", "active");
start("south", "ingest");
for (const name of OWNERS) start("south", name, "--standby");
await untilRole("south", "standby");

const senders = [];
for (const ingest of ["north", "south"]) {
  const { udpPort } = await until("an ingest", () => api.getConfig({ ingest }));
  await api.patchConfig({ heartbeatTimeoutS: 2 }, { ingest });
  senders.push(await useSender(udpPort));
}
const fleet = { ids: [1, 2, 3], frames: 0 };
const sending = setInterval(() => {
  const drones = fleet.ids.map((id) => ({ id, at: [id * 10, fleet.frames / 100, 20], color: [1, 2, 3, 255] }));
  fleet.frames++;
  for (const sender of senders) sender.frame(drones).catch(() => {});
}, 1000 * FRAME_S);
closeAfterAll(sending, clearInterval);

const station = closeAfterAll(await connect(url), (one) => one.close());
const saysStale = () => station.frame.feeds.some((feed) => isStale(feed, station.now()));
const problem = async (code) => (await api.getProblems()).problems.find((found) => found.code === code);
function untilLive() {
  const wanted = fleet.frames;
  return until("a live picture", () => station.frame?.positionsCm[1] >= wanted && !saysStale(), 30_000);
}

test("a show, its recording and a lost drone go on through the loss of a machine, and through its return", async () => {
  await untilLive();
  const eastCm = [];
  station.on("frame", ({ ids, count, positionsCm }) => count > 0 && ids[0] === 1 && eastCm.push(positionsCm[1]));
  fleet.ids = [1, 2];
  const { id: showId } = await api.createShow(SHOW);
  const recording = await api.startRecording({ name: "Night", source: "live" });
  const startedAtS = performance.now() / 1000;
  await api.loadShow(showId);
  await api.patchTransport({ rate: 0.5, loop: { startS: 50, endS: 500 } });
  await api.seek(100);
  await api.play();
  await until("a lost drone", () => problem("dronesLost"));
  await until("frames on disk", async () => (await api.getShow(recording.id)).durationS > 3);
  expect(await problem("senderConflict")).toBeUndefined();
  // Each frame is a packet and a Sync.
  expect((await api.getStats()).packets).toBeLessThan(fleet.frames * 3);
  const before = await bestLead();

  await kill("north", [...OWNERS, "ingest"]);
  await until("STALE", saysStale);
  await untilRole("south", "active");
  await untilLive();
  const playing = { showId, mode: "drive", state: "playing", rate: 0.5, loop: { startS: 50, endS: 500 } };
  expect(await api.getTransport()).toMatchObject(playing);
  const after = await bestLead();
  expect(Math.max(after.least - before.most, before.least - after.most)).toBeLessThan(FRAME_S * 0.5);
  await until("its drone", async () => (await api.getDrones({ ids: "100" })).drones[0]?.owner === "sequencer");
  expect((await until("the lost drone", () => problem("dronesLost"))).droneIds).toEqual([3]);
  const shifted = await api.createShow(SHOW);
  expect(Date.parse(shifted.createdAt) - Date.now()).toBeGreaterThan(4 * 3_600_000);
  await api.deleteShow(shifted.id);

  for (const name of OWNERS) start("north", name);
  await untilRole("north", "standby");
  const { timeS } = await api.pause();
  for (const name of OWNERS) await api.handOver({ params: { name } });
  await untilRole("north", "active");
  await untilLive();
  expect(await api.getTransport()).toMatchObject({ ...playing, state: "paused", timeS });

  const handedOverAtS = performance.now() / 1000 - startedAtS;
  await until("more on disk", async () => (await api.getShow(recording.id)).durationS > handedOverAtS);
  const { warnings, durationS } = await api.stopRecording(recording.id);
  expect(durationS).toBeLessThan(performance.now() / 1000 - startedAtS + 1);
  expect(warnings.filter((warning) => /the sequencer restarted/.test(warning))).toHaveLength(2);
  expect((await api.checkShow(recording.id)).verdict).toBe("incomplete");
  expect((await api.getShows()).shows.map(({ id }) => id).sort()).toEqual([showId, recording.id].sort());
  expect(await readdir(join(folder, "north/sequencer/recordings"))).toEqual([`${recording.id}.mcap`]);
  expect(eastCm).toEqual(eastCm.toSorted((a, b) => a - b));
}, 180_000);

test("a show plays on when the sequencer is restarted before its standby takes over", async () => {
  await untilRole("south", "standby");
  await api.play();
  const before = await bestLead();
  programs.get("south sequencer").child.kill("SIGSTOP");
  await kill("north", ["sequencer"]);
  start("north", "sequencer");
  expect(await until("the sequencer", () => api.getTransport())).toMatchObject({ state: "playing" });
  const after = await bestLead();
  expect(Math.max(after.least - before.most, before.least - after.most)).toBeLessThan(FRAME_S);
}, 60_000);
