// One venue meets every fault in turn, under a light load. `npm run bench -- faults` has the times.

import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { connect, isStale } from "swarmstage/client";
import { beforeEach, describe, expect, onTestFinished, test } from "vitest";
import { SERVICE_NAMES } from "#contract/limits/service-defaults.ts";
import { indexAt } from "#formats/recording/read-index.ts";
import { readFlownPlan } from "#formats/recording/setup/read-setup.ts";
import { closeAfterAll, useSender, useStation } from "#kit/fixtures.ts";
import { localPosition, skybrushStatus } from "#kit/mavlink.ts";
import { startCluster } from "#kit/nats.ts";
import { openDeafStations, rushIn, sendJunk, sendOversizedMessage, sendOversizedRequest } from "#kit/nuisances.ts";
import { Rig } from "#kit/rig.ts";
import { Sender } from "#kit/sender.ts";
import { until } from "#kit/until.ts";

const DRONES = 200;
const climb = (droneId) => ({
  droneId,
  curves: {
    z: [
      { timeS: 0, value: 0 },
      { timeS: 600, value: 60_000 },
    ],
  },
});
/** Drones 1 and 2 climb at a metre a second. */
const SHOW = { name: "Climb", tracks: [{ name: "Main", sections: [1, 2].map(climb) }] };

/** The number of the latest frame sent, which drone 0 carries as its height in centimetres. */
const sent = { number: 0 };
const numberOf = (frame) => (frame?.count >= DRONES ? Math.round(frame.positionsCm[2]) : -1);
const saysStale = () => !station.connected || station.frame.feeds.some((feed) => isStale(feed, station.now()));
const problem = async (code) => (await api.getProblems()).problems.find((found) => found.code === code);
const owners = async () => (await api.getDrones({ ids: "1-3" })).drones.map(({ owner }) => owner).join();

/** Until the station, untouched, has a frame that is yet to be sent. */
function untilLive(frames = 1) {
  const wanted = sent.number + frames;
  return until("a live picture", () => numberOf(station.frame) >= wanted && !saysStale());
}

async function crash(name, meanwhile = async () => {}) {
  await rig.kill(name);
  await meanwhile();
  rig.start(name);
  await rig.untilWhole();
}

/** The share of the frames that state published during `work` which the station got. */
async function shareDeliveredDuring(work) {
  let got = 0;
  const stopCounting = station.on("frame", () => got++);
  const before = await rig.metric("state", "frames_published_total");
  await work();
  const published = (await rig.metric("state", "frames_published_total")) - before;
  await untilLive();
  stopCounting();
  return got / published;
}

const cluster = closeAfterAll(await startCluster(), ({ stop }) => stop());
await cluster.stop();
const rig = closeAfterAll(await Rig.plan(cluster.url), (planned) => planned.stop());
const { api } = rig;
const sender = await useSender(rig.udpPort);
sender.repeat(() => {
  const heightM = ++sent.number / 100;
  return Array.from({ length: DRONES }, (_, id) => ({ id, at: [id * 5, 0, heightM], color: [id, 0, 0, 255] }));
});

// The first fault: services start before NATS, and before those that they need.
rig.start("viewer-gateway", "sequencer", "safety");
await until("the gateway", async () => (await fetch(`${rig.url}/healthz`)).ok, 40_000);
const earlyRefusal = await api.play().catch((error) => error);
for (const node of cluster.nodes) await node.startAgain();
rig.start("simulator", "control", "ingest", "state");
await rig.untilWhole();
const station = await useStation(rig.url);

beforeEach(async () => {
  const { shows } = await api.getShows();
  for (const { id, isRecording } of shows) if (isRecording) await api.stopRecording(id);
  await api.loadShow(null);
  for (const { id } of shows) await api.deleteShow(id);
  // An aircraft that fell silent would keep the picture stale until it timed out.
  await api.clearDrones();
  await untilLive();
});

async function playShow() {
  const { id } = await api.createShow(SHOW);
  await api.loadShow(id);
  await api.play();
  return id;
}

test("services that start before NATS, and before those that they need, wait and join", async () => {
  expect(earlyRefusal).toMatchObject({ status: 503 });
  await playShow();
  await until("its drones", async () => (await owners()) === "sequencer,sequencer,live");
});

test("a recording has a mark where ingest hung, and where the kernel dropped packets", async () => {
  const { id } = await api.startRecording({ name: "Hung" });
  await untilLive(5);
  rig.signal("ingest", "SIGSTOP");
  try {
    for (let count = 0; count < 5000; count++) await sender.raw(new Uint8Array(8000));
    await until("a silence", async () => (await api.getDrone(0)).ageMs > 1500);
  } finally {
    rig.signal("ingest", "SIGCONT");
  }
  await untilLive(30);
  const warnings = (await api.stopRecording(id)).warnings.join();
  expect(warnings).toContain("ingest service hung");
  expect(warnings.includes("kernel dropped")).toBe((await api.getStats()).kernelDrops > 0);
  await api.deleteShow(id);
});

describe("kill -9", () => {
  test.each(["ingest", "state", "viewer-gateway"])("of %s makes stations say STALE, then live again", async (name) => {
    const change = SERVICE_NAMES.indexOf(name) + 20;
    const anchor = await api.setAnchor({ latitude: change, longitude: 8, altitudeM: 400 });
    await api.patchConfig({ heartbeatTimeoutS: change });
    await crash(name, () => until("STALE", saysStale));
    await untilLive();
    expect(await api.getConfig()).toMatchObject({ heartbeatTimeoutS: change });
    expect(await api.getAnchor()).toEqual(anchor);
  });

  test("of state just before a recording is stopped leaves that recording cut short", async () => {
    const { id } = await api.startRecording({ name: "Cut short" });
    await untilLive(5);
    await crash("state", () => api.stopRecording(id));
    const { contents } = await indexAt(join(rig.dataDir, "sequencer", "recordings", `${id}.mcap`));
    expect(contents.omissions).toContainEqual({ code: "recordingCutShort", params: {} });
    await api.deleteShow(id);
    await untilLive();
  });

  test("of safety and control leaves the picture running, and loses no token", async () => {
    const [kept, revoked] = await Promise.all(
      ["Kept", "Gone"].map((name) => api.createToken({ name, role: "viewer" })),
    );
    await api.deleteToken(revoked.id);
    await Promise.all([rig.kill("safety"), rig.kill("control")]);
    await untilLive(5);
    rig.start("safety", "control");
    await rig.untilWhole();
    expect((await api.getTokens()).tokens.map(({ id }) => id)).toEqual([kept.id]);
  });

  test("of the sequencer leaves the show paused where it was, the recording going, and every edit", async () => {
    const { id: showId } = await api.createShow(SHOW);
    const recording = await api.startRecording({ name: "Night" });
    await api.loadShow(showId);
    await api.patchTransport({ rate: 0.5, loop: { startS: 50, endS: 500 } });
    await api.seek(100);
    await api.play();
    const onDiskS = await until("two seconds on disk", async () => {
      const { durationS } = await api.getShow(recording.id);
      return durationS > 1.5 && durationS;
    });
    await api.addSection(showId, 0, climb(4));
    const { timeS } = await api.getTransport();
    await crash("sequencer", () => until("STALE", saysStale));

    const back = await api.getTransport();
    expect(back).toMatchObject({ showId, mode: "drive", state: "paused", rate: 0.5, loop: { startS: 50, endS: 500 } });
    expect(back.timeS).toBeGreaterThan(100);
    expect(Math.abs(back.timeS - timeS)).toBeLessThan(1);
    await until("its drones", async () => (await owners()) === "sequencer,sequencer,live");
    await until("its picture", () => Math.abs(station.frame.positionsCm[5] - back.timeS * 100) <= 1);
    await untilLive();
    expect((await api.getShow(showId)).droneCount).toBe(3);
    expect((await until("the news", () => problem("sequencerRestarted"))).message).toMatch(/"Climb" is paused/);
    expect(await problem("recordingResumed")).toMatchObject({ params: { name: "Night" } });

    expect(await api.play()).toMatchObject({ state: "playing" });
    await until("more on disk", async () => (await api.getShow(recording.id)).durationS > onDiskS + 1.5);
    const { warnings, durationS } = await api.stopRecording(recording.id);
    // A busy machine may stall another service too, which has a mark of its own.
    expect(warnings).toContainEqual(expect.stringMatching(/a gap at .* the sequencer restarted/));
    const heightAt = async (atS) => (await api.sampleShow(recording.id, atS, [0])).drones[0].positionCm.z;
    expect(await heightAt(0)).toBeLessThan(await heightAt(onDiskS));
    expect(await heightAt(onDiskS)).toBeLessThan(await heightAt(durationS));
    await until(
      "both to clear",
      async () => !(await problem("sequencerRestarted")) && !(await problem("recordingResumed")),
    );
  });

  test("of the sequencer and state together leaves the show waiting for its drones until state is back", async () => {
    await playShow();
    const { timeS } = await api.seek(200).then(() => api.pause());
    await Promise.all([rig.kill("state"), rig.kill("sequencer")]);
    rig.start("sequencer");
    expect(await until("the sequencer", () => api.getTransport())).toMatchObject({ state: "paused", timeS });
    rig.start("state");
    // State first restores the crashed run's binding, which the sequencer then replaces with its own.
    const patience = { timeout: 20_000 };
    const driven = async () => [await owners(), (await api.getBindings()).bindings.length];
    await expect.poll(driven, patience).toEqual(["sequencer,sequencer,live", 1]);
  });

  test("of the sequencer leaves a following clock following, and a recording with its plan", async () => {
    const { id: showId } = await api.createShow(SHOW);
    await api.loadShow(showId, "compare");
    await api.patchTransport({ follow: "fleet", followOffsetS: 10 });
    const aircraft = await Sender.open(rig.udpPort);
    const startMs = performance.now();
    const fleetS = () => 60 + (performance.now() - startMs) / 1000;
    const report = () =>
      Buffer.concat([
        localPosition({ system: 210, northM: -9, eastM: 0, downM: 0 }),
        skybrushStatus({ system: 210, rgb: [0, 0, 0], showClockS: Math.trunc(fleetS()) }),
      ]);
    const reporting = setInterval(() => void aircraft.raw(report()), 50);
    onTestFinished(() => {
      clearInterval(reporting);
      aircraft.close();
    });
    const locked = () => until("the lock", async () => (await api.getTransport()).following?.status === "locked");
    await locked();
    const { id } = await api.startRecording({ name: "Flight" });
    await until("a second on disk", async () => (await api.getShow(id)).durationS > 0.5);
    const marksOf = async () =>
      (await readFlownPlan(join(rig.dataDir, "sequencer", "recordings", `${id}.mcap`)))?.marks;
    const [first] = await until("its plan", marksOf);
    await crash("sequencer");

    await locked();
    const back = await api.getTransport();
    expect(back).toMatchObject({ mode: "compare", state: "playing", following: { source: "fleet", offsetS: 10 } });
    expect(Math.abs(back.timeS - 10 - fleetS())).toBeLessThan(2);
    const marks = await until("the plan to go on", async () => {
      const stored = await marksOf();
      return stored?.some(({ planS }) => planS === null) && stored.at(-1).rate === 1 && stored;
    });
    expect(await api.getRecordingPlan(id)).toMatchObject({ showId });
    expect(marks[0]).toEqual(first);
    expect(Math.abs(marks.at(-1).planS - marks.at(-1).recordingS - first.planS)).toBeLessThan(2);
  });

  test("hours before the next start leaves no show loaded, and the recording finished", async () => {
    await playShow();
    const { id } = await api.startRecording({ name: "Flight" });
    await until("a second on disk", async () => (await api.getShow(id)).durationS > 0.5);
    await crash("sequencer", async () => {
      for (const name of ["transport", "recordings"]) {
        const path = join(rig.dataDir, "sequencer", "checkpoints", `${name}.json`);
        const stored = JSON.parse(await readFile(path, "utf8"));
        stored.value.savedAtMs -= 3 * 3_600_000;
        await writeFile(path, JSON.stringify(stored));
      }
    });
    expect(await api.getTransport()).toMatchObject({ showId: null, state: "stopped" });
    const flight = await api.getShow(id);
    expect(flight).toMatchObject({ name: "Flight", isRecording: false });
    expect(flight.warnings).toContainEqual(expect.stringContaining("recovered"));
  });

  test("of state and the sequencer, while the wall clock is set, leaves a recording its true length", async () => {
    const askedMs = performance.now();
    const { id } = await api.startRecording({ name: "Stepped" });
    const startMs = performance.now();
    const grown = async () => {
      const { durationS } = await api.getShow(id);
      await until("more on disk", async () => (await api.getShow(id)).durationS > durationS + 0.5);
    };
    await grown();
    for (const [name, byMs] of [
      ["state", -3_600_000],
      ["sequencer", 90_000_000],
    ]) {
      await rig.kill(name);
      rig.startWithClockOff(name, byMs);
      await rig.untilWhole();
      await grown();
    }
    const leastS = (performance.now() - startMs) / 1000;
    const { durationS } = await api.stopRecording(id);
    expect(durationS).toBeGreaterThan(leastS - 1);
    expect(durationS).toBeLessThan((performance.now() - askedMs) / 1000 + 1);
    await api.deleteShow(id);
    for (const name of ["state", "sequencer"]) await crash(name);
  });

  test("of one gateway costs the other's stations no frame", async () => {
    const other = await rig.addGateway();
    const itsStation = await connect(other.url);
    onTestFinished(() => itsStation.close());
    const share = await shareDeliveredDuring(async () => {
      await other.program.stop("SIGKILL");
      await untilLive(15);
    });
    expect(itsStation.connected).toBe(false);
    expect(share).toBeGreaterThan(0.9);
  });
});

test("deaf stations, a rush, junk and oversized messages leave the picture, the memory and the logs alone", async () => {
  const memoryMb = () => Promise.all(["ingest", "viewer-gateway"].map((name) => rig.memoryMb(name)));
  const [beforeMb, { logLength }] = [await memoryMb(), rig];
  onTestFinished(await openDeafStations(rig.url, 10));
  const stopJunk = sendJunk(rig.udpPort, 10_000);
  const share = await shareDeliveredDuring(async () => {
    await rushIn(rig.url, 50, DRONES);
    expect([413, "closed"]).toContain(await sendOversizedRequest(rig.url, 20e6));
    expect(await sendOversizedMessage(rig.url, 1e6)).toBe(1009);
    await untilLive(45);
  }).finally(stopJunk);

  expect(share).toBeGreaterThan(0.8);
  expect(await rig.metric("state", "parse_errors_total")).toBeGreaterThan(1000);
  for (const [index, afterMb] of (await memoryMb()).entries()) expect(afterMb - beforeMb[index]).toBeLessThan(60);
  expect(rig.logLength - logLength).toBeLessThan(5000);
});

describe("NATS", () => {
  test("losing the node in use, of three, moves every service to another, and the show plays on", async () => {
    await playShow();
    // Whichever is in use. Each comes back before the next goes.
    for (const node of cluster.nodes) {
      await node.program.stop("SIGKILL");
      await untilLive(2);
      await node.startAgain();
    }
    await rig.untilWhole();
    await until("its drones", async () => (await owners()) === "sequencer,sequencer,live");
    expect(await api.getTransport()).toMatchObject({ state: "playing" });
  });

  test("hanging, and then stopped, gives commands a 503, and everything recovers", async () => {
    const commands = () => [
      api.pause(),
      api.patchConfig({ heartbeatTimeoutS: 9 }),
      api.resetAnchor(),
      api.startRecording({ name: "Never" }),
      api.createShow(SHOW),
    ];
    const statuses = async () => (await Promise.allSettled(commands())).map(({ reason }) => reason?.status);
    await playShow();
    const recording = await api.startRecording({ name: "Outage", source: "shown" });
    await untilLive(5);
    for (const { program } of cluster.nodes) program.child.kill("SIGSTOP");
    expect(await statuses()).toEqual([503, 503, 503, 503, 503]);
    expect(saysStale()).toBe(true);
    await Promise.all(cluster.nodes.map(({ program }) => program.stop("SIGKILL")));
    expect(await statuses()).toEqual([503, 503, 503, 503, 503]);

    for (const node of cluster.nodes) await node.startAgain();
    await untilLive();
    await rig.untilWhole();
    await untilLive(5);
    expect((await api.stopRecording(recording.id)).warnings).toContainEqual(expect.stringContaining("NATS was down"));
    await until("its drones", async () => (await owners()) === "sequencer,sequencer,live");
    expect(await api.getTransport()).toMatchObject({ state: "playing" });
  });
});
