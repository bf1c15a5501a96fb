import { spawnSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { mkdir, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { McapIndexedReader } from "@mcap/core";
import { expect, onTestFinished, test } from "vitest";
import { connect, isStale } from "#client/index.ts";
import { openRecording } from "#formats/recording/open-recording.ts";
import { Sender } from "#kit/sender.ts";
import { BUSES, scratchFolder, startStage } from "#kit/stage.ts";
import { until } from "#kit/until.ts";
import { slowVariants } from "#kit/variants.ts";

/** Each frame can be told from its first drone's colour. */
const dronesAt = (frame, count = 30) =>
  Array.from({ length: count }, (_, id) => ({
    id,
    at: [id * 1.234 + frame * 0.137, 20 * Math.sin(frame / 9 + id), 30 + frame * 0.011],
    color: [frame & 0xff, frame >> 8, (id * 7 + frame * 3) & 0xff, 255 - id],
  }));
const numberOf = ({ led }) => led.r + led.g * 256;
const folderOf = (dataDir) => join(dataDir, "sequencer", "recordings");

async function keptFolder() {
  const dataDir = await scratchFolder();
  onTestFinished(() => rm(dataDir, { recursive: true, force: true }));
  return dataDir;
}

async function start(options = {}) {
  const stage = await startStage(options);
  onTestFinished(stage.stop);
  await stage.api.patchConfig({ heartbeatTimeoutS: 30 });
  const sender = await Sender.open(stage.udpPort);
  onTestFinished(() => sender.close());
  /** Waits for state to have it, so that no two frames are merged on a busy machine. */
  const send = async (frame) => {
    await sender.frame(dronesAt(frame));
    await until(`frame ${frame}`, async () => numberOf(await stage.api.getDrone(0)) === frame);
  };
  return { ...stage, sender, send };
}

function expectFrame(frame, positionsCm, colors) {
  const sent = dronesAt(frame);
  expect([...colors]).toEqual(sent.flatMap(({ color }) => color));
  const errorsCm = sent.flatMap(({ at }) => at).map((metres, index) => Math.abs(metres * 100 - positionsCm[index]));
  expect(Math.max(...errorsCm)).toBeLessThan(0.501);
}

/** Checks every frame in a file against what was sent, and lists their numbers without repeats. */
async function framesIn(dataDir, id) {
  const player = await openRecording(join(folderOf(dataDir), `${id}.mcap`));
  const numbers = new Set();
  for (let timeS = 0; timeS !== undefined; timeS = await player.frameBeside(timeS, 1)) {
    const { positionsCm, colors } = await player.sample(timeS);
    // A stage that has just restarted is empty.
    if (Number.isNaN(positionsCm[0])) continue;
    const frame = colors[0] + colors[1] * 256;
    expectFrame(frame, positionsCm, colors);
    numbers.add(frame);
  }
  await player.close();
  return [...numbers];
}

async function indexOfExport(api, id) {
  const bytes = new Uint8Array(await (await api.exportShow(id, "mcap")).arrayBuffer());
  const read = async (offset, size) => bytes.subarray(Number(offset), Number(offset + size));
  return McapIndexedReader.Initialize({ readable: { size: async () => BigInt(bytes.length), read } });
}

const problemCodes = async (api) => (await api.getProblems()).problems.map(({ code }) => code);

test.each(slowVariants(BUSES))("on the %s bus, every frame of a UDP stream is recorded and replays", async (bus) => {
  const { api, url, dataDir, sender } = await start({ bus });
  const station = await connect(url);
  onTestFinished(() => station.close());
  let shown = { number: -1 };
  station.on("frame", ({ count, positionsCm, colors }) => {
    if (count === 0) return;
    shown = {
      number: colors[0] + colors[1] * 256,
      positionsCm: positionsCm.slice(0, count * 3),
      colors: colors.slice(0, count * 4),
    };
  });
  const untilShown = (frame) => until(`frame ${frame} on stage`, () => shown.number === frame);

  const { id } = await api.startRecording({ name: "Rehearsal" });
  const sent = Array.from({ length: 70 }, (_, frame) => frame);
  for (const frame of sent) {
    await sender.frame(dronesAt(frame));
    await untilShown(frame);
  }
  const summary = await api.stopRecording(id);
  expect(summary).toMatchObject({ kind: "recording", droneCount: 30, isRecording: false, warnings: [] });
  expect(await api.stopRecording(id)).toEqual(summary);
  expect(await framesIn(dataDir, id)).toEqual(sent);
  const { chunkIndexes } = await indexOfExport(api, id);
  expect(chunkIndexes.length).toBeGreaterThan(1);
  expect(chunkIndexes[0].compression).toBe("zstd");

  await api.loadShow(id);
  await api.pause();
  for (const frame of sent) {
    // A stage that stood still for a while has repeated its frame.
    while (numberOf(await api.getDrone(0)) < frame) {
      const { timeS } = await api.step(1);
      await untilShown(numberOf((await api.sampleShow(id, timeS, [0])).drones[0]));
    }
    await untilShown(frame);
    expectFrame(frame, shown.positionsCm, shown.colors);
  }
  await api.seek(0);
  await untilShown(0);
  await api.play();
  await untilShown(sent.at(-1));
});

test("a still swarm is recorded, and under a playback live and shown differ", async () => {
  const { api, url, dataDir, send } = await start();
  await send(1);
  const unnamed = await fetch(`${url}/api/v1/recordings`, { method: "POST" });
  expect(unnamed.status).toBe(201);
  const still = await api.stopRecording((await unnamed.json()).id);
  expect(await framesIn(dataDir, still.id)).toEqual([1]);

  await send(2);
  await api.loadShow(still.id);
  await api.pause();
  await until("the playback", async () => numberOf(await api.getDrone(0)) === 1);
  const live = await api.startRecording({ name: "Live" });
  const shown = await api.startRecording({ name: "Shown", source: "shown" });
  await expect(api.startRecording({ name: "Twice" })).rejects.toMatchObject({ status: 409 });
  await expect(api.startRecording({ name: "Odd", source: "odd" })).rejects.toMatchObject({ status: 400 });
  await expect(api.deleteShow(live.id)).rejects.toMatchObject({ status: 409 });
  await until("a sample", async () => (await api.sampleShow(live.id, 0)).drones.length > 0);
  await expect(api.exportShow(live.id, "vviz")).rejects.toMatchObject({ status: 400 });
  await expect(api.stopRecording("none")).rejects.toMatchObject({ status: 404 });
  await until("a live summary", async () => (await api.getShow(live.id)).droneCount === 30);
  expect(await api.getShow(live.id)).toMatchObject({ isRecording: true });
  expect((await indexOfExport(api, live.id)).chunkIndexes.length).toBeGreaterThan(0);

  await Promise.all([api.stopRecording(live.id), api.stopRecording(shown.id)]);
  expect(await framesIn(dataDir, live.id)).toEqual([2]);
  expect(await framesIn(dataDir, shown.id)).toEqual([1]);
});

test("a recording outlives kill -9 and a clean stop, and a damaged file is named", { timeout: 120_000 }, async () => {
  const dataDir = await keptFolder();
  const first = await start({ dataDir });
  const killed = await first.api.startRecording({ name: "Killed" });
  await first.api.patchShow(killed.id, { name: "Renamed", cues: [{ timeS: 1, name: "Go" }] });
  first.sender.repeat(dronesAt);
  const { durationS } = await until("two seconds on disk", async () => {
    const summary = await first.api.getShow(killed.id);
    return summary.durationS > 2 && summary;
  });
  await first.program.stop("SIGKILL");
  first.sender.pause();
  const damaged = join(folderOf(dataDir), "damaged.mcap");
  await writeFile(damaged, "not a recording at all");

  const second = await start({ dataDir });
  expect(await until("the recording", () => second.api.getShow(killed.id))).toMatchObject({ isRecording: true });
  await second.send(999);
  await until("more on disk", async () => (await second.api.getShow(killed.id)).durationS > durationS + 1);
  const recovered = await second.api.stopRecording(killed.id);
  expect(recovered).toMatchObject({ name: "Renamed", cues: [{ name: "Go" }], isRecording: false, droneCount: 30 });
  expect(recovered.warnings).toEqual([expect.stringContaining("the sequencer restarted")]);
  expect(recovered.durationS).toBeGreaterThanOrEqual(durationS);
  const numbers = await framesIn(dataDir, killed.id);
  expect(numbers.length).toBeGreaterThan(2);
  expect(numbers.at(-1)).toBe(999);
  await until("the file's name", async () => JSON.stringify(await second.api.getProblems()).includes("damaged.mcap"));
  await second.send(7);
  const stopped = await second.api.startRecording({ name: "Stopped" });
  await until("a frame on disk", async () => (await second.api.getShow(stopped.id)).droneCount === 30);
  await second.program.stop();

  const { api } = await start({ dataDir });
  expect(await until("the recording", () => api.getShow(stopped.id))).toMatchObject({ droneCount: 30, warnings: [] });
  expect(await until("the other", () => api.getShow(killed.id))).toEqual(recovered);
  for (const { id } of [stopped, killed]) await api.deleteShow(id);
  expect(await readdir(folderOf(dataDir))).toEqual(["damaged.mcap"]);
  expect(await readFile(damaged, "utf8")).toBe("not a recording at all");
});

test("a disk that fills up warns, then stops the recording and keeps it", async ({ skip }) => {
  const dataDir = await keptFolder();
  const folder = folderOf(dataDir);
  await mkdir(folder, { recursive: true });
  const mount = spawnSync("mount", ["-t", "tmpfs", "-o", "size=1m", "tmpfs", folder]);
  skip(mount.status !== 0, "Mounting a small disk takes root on Linux.");
  onTestFinished(() => void spawnSync("umount", ["--lazy", folder]));

  const { api, sender } = await start({ dataDir });
  const { id } = await api.startRecording({ name: "Too long" });
  await until("the warning", async () => (await problemCodes(api)).includes("diskSpaceLow"));
  sender.repeat(dronesAt);
  await until("a chunk on disk", async () => (await api.getShow(id)).durationS > 0);
  await expect(writeFile(join(folder, "filler"), randomBytes(2 ** 20))).rejects.toThrow("ENOSPC");
  await until("the problem", async () => (await problemCodes(api)).includes("diskFull"));

  const summary = await api.stopRecording(id);
  expect(summary).toMatchObject({ isRecording: false, warnings: [expect.stringContaining("disk was full")] });
  expect((await framesIn(dataDir, id)).length).toBeGreaterThan(1);
  expect((await api.sampleShow(id, summary.durationS)).drones).toHaveLength(30);
  expect((await indexOfExport(api, id)).chunkIndexes.length).toBeGreaterThan(0);
  await expect(api.startRecording({ name: "No room" })).rejects.toMatchObject({ status: 507 });

  await rm(join(folder, "filler"));
  await api.startRecording({ name: "Room again" });
  await until("the problem to clear", async () => !(await problemCodes(api)).includes("diskFull"));
});

test("a feed that froze replays as stale and then lost, not as a hover", async () => {
  const { api, sender, url } = await start();
  await api.patchConfig({ heartbeatTimeoutS: 3 });
  const flying = (frame) => [0, 1].map((id) => ({ id, at: [frame / 10, id * 9, 20], color: [9, 9, 9, 255] }));
  sender.repeat(flying);
  await until("the drones", async () => (await api.getDrones()).drones.length === 2);
  const { id } = await api.startRecording({ name: "Frozen" });
  await until("a second of flight", async () => (await api.getShow(id)).durationS > 0.9);
  sender.repeat(() => [{ id: 0, color: [1, 2, 3, 255] }]);
  const lost = await until("the loss", async () => (await api.getDrones({ status: "lost" })).drones.at(0));
  sender.pause();
  await until("a silence", async () => (await api.getDrone(0)).ageMs > 2100);
  const { durationS, warnings } = await api.stopRecording(id);
  expect(warnings).toEqual([]);
  await api.clearDrones();

  const station = await connect(url);
  onTestFinished(() => station.close());
  const codes = async () => (await api.getProblems()).problems.map(({ code }) => code);
  const isOverdue = () => station.frame.feeds.map((feed) => `${feed.mode} ${isStale(feed, station.now())}`).join();
  await api.loadShow(id);
  await api.seek(durationS);
  await until("the stale picture", () => isOverdue() === "playback true" && station.frame.count === 1);
  expect((await api.getDrones({ status: "lost" })).drones).toMatchObject([{ id: 1, positionCm: lost.positionCm }]);
  expect((await api.getDrone(0)).positionAgeMs).toBeGreaterThan(4000);
  await until(
    "its problems",
    async () => (await codes()).includes("dronesLost") && (await codes()).includes("positionStale"),
  );

  await api.seek(0.3);
  await until("the fresh picture", () => isOverdue() === "playback false" && station.frame.count === 2);
  await until("no problem", async () => !(await codes()).includes("dronesLost"));
  await api.play();
  await until("safety to miss them", async () => (await codes()).includes("dronesUnchecked"));
});

test("a replay tells a drone that reported white from one that reported no colour", async () => {
  const { url, api, sender } = await start();
  const white = { r: 255, g: 255, b: 255, brightness: 255 };
  const station = await connect(url);
  onTestFinished(() => station.close());
  sender.repeat(() => [
    { id: 1, at: [0, 0, 5] },
    { id: 2, at: [0, 9, 5], color: Object.values(white) },
  ]);
  await new Promise((resolve) => station.on("roster", ({ colorlessIds }) => colorlessIds.length > 0 && resolve()));
  const { id } = await api.startRecording({});
  await until("some frames", async () => (await api.getShow(id)).durationS > 0);
  const { durationS } = await api.stopRecording(id);
  await api.loadShow(id);
  await api.seek(durationS);
  await expect
    .poll(async () => (await api.getDrones()).drones, { timeout: 20_000 })
    .toMatchObject([
      { owner: "sequencer", led: white, reported: { led: null, attitudeDeg: { yaw: null } } },
      { owner: "sequencer", led: white, reported: { led: white } },
    ]);
});
