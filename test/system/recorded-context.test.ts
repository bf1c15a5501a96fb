// A recording is judged by the stage as it was during the flight.

import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { PNG } from "pngjs";
import { connect } from "swarmstage/client";
import { afterEach, expect, onTestFinished, test } from "vitest";
import { readFrames } from "#formats/recording/read-frames.ts";
import { indexAt } from "#formats/recording/read-index.ts";
import { readFlightSetup } from "#formats/recording/setup/read-setup.ts";
import { useSender, useStage } from "#kit/fixtures.ts";
import { startStage } from "#kit/stage.ts";
import { until } from "#kit/until.ts";

const ANCHOR = { latitude: 46.5, longitude: 7.5, altitudeM: 500 };
const PLATEAU = PNG.sync.write({ width: 2, height: 2, data: Buffer.alloc(16, 255) });
const pointsCm = [
  { x: 5000, y: 0 },
  { x: 6000, y: 0 },
  { x: 6000, y: 1000 },
];

const pathOf = (id) => join(stage.dataDir, "sequencer", "recordings", `${id}.mcap`);
const omissionsOf = async (id) => (await indexAt(pathOf(id))).contents.omissions.map(({ code }) => code);
const exported = async (id) => Buffer.from(await (await api.exportShow(id)).arrayBuffer());
const moveEast = (showId, y) => api.patchShow(showId, { placement: { offsetCm: { x: 0, y, z: 0 } } });

/** Its slot 1 hovers 20 m up, and is flown by aircraft 7. */
async function hoverShow(name) {
  const z = [0, 600].map((timeS) => ({ timeS, value: 2000 }));
  const { id } = await api.createShow({ name, tracks: [{ sections: [{ droneId: 1, curves: { z } }] }] });
  await api.setSlots(id, [{ slot: 1, aircraftId: 7 }]);
  return id;
}

async function runFor(seconds) {
  const { timeS } = await api.getTransport();
  await until("the clock", async () => (await api.getTransport()).timeS > timeS + seconds);
}

const stage = await useStage();
const { api } = stage;
const sender = await useSender(stage.udpPort);
sender.repeat(() => [{ id: 7, at: [0, 5, 20] }]);
await api.setAnchor(ANCHOR);
await until("the drone", async () => (await api.getDrones()).drones.length === 1);

afterEach(() => api.loadShow(null));

test("nothing that is done afterwards changes its check or its ghosts, here or on another stage", async () => {
  const showId = await hoverShow("Hover");
  const { id: assetId } = await api.addAsset(PLATEAU, { kind: "heightMap", filename: "plateau.png" });
  await api.patchVenue({ terrain: { assetId, widthM: 500, lowM: 0, highM: 3 } });
  await api.patchLiveLimits({ fences: [{ name: "Crowd", kind: "keepOut", pointsCm }] });
  await api.patchShowLimits(showId, { maxAltitudeM: 15 });
  await api.patchComparison({ maxDeviationM: 1.5 });
  await moveEast(showId, 100);
  await api.loadShow(showId, "compare");
  const { id } = await api.startRecording({ name: "Flight" });
  await api.play();
  await runFor(1.3);
  const meanwhile = join(stage.dataDir, "meanwhile.mcap");
  await writeFile(meanwhile, await exported(id));
  expect((await readFlightSetup(meanwhile)).plan).toMatchObject({ showId });
  await api.stopRecording(id);
  await api.loadShow(null);

  expect(await omissionsOf(id)).toEqual([]);
  expect((await readFlightSetup(pathOf(id))).terrain.heightCm(0, 0)).toBe(300);
  for await (const { roster, timeS, sampledAtS } of readFrames(pathOf(id), await indexAt(pathOf(id)))) {
    expect(roster).toBeDefined();
    expect(timeS - sampledAtS[0]).toBeGreaterThanOrEqual(0);
    expect(timeS - sampledAtS[0]).toBeLessThan(1);
  }
  const check = await api.checkShow(id);
  expect(check.limits).toMatchObject({ maxAltitudeM: 15, fences: [{ name: "Crowd", pointsCm }] });
  expect(check.comparison).toMatchObject({ planName: "Hover", maxDeviationM: 1.5, worst: [{ deviationM: 4 }] });
  const plan = await api.getRecordingPlan(id);

  await api.deleteShow(showId);
  await api.patchComparison({ maxDeviationM: 50 });
  await api.patchLiveLimits({ fences: [] });
  await api.patchVenue({ terrain: null });
  await api.setAnchor({ ...ANCHOR, latitude: 46.501 });
  // Another cap, so that it is not the result that was kept.
  expect(await api.checkShow(id, { maxFindings: 999 })).toEqual(check);

  const other = await startStage();
  const station = await connect(other.url, { layers: ["plan"] });
  onTestFinished(async () => {
    station.close();
    await other.stop();
  });
  const imported = await station.importShow(await exported(id), { filename: "flight.mcap" });
  expect(await station.checkShow(imported.id)).toEqual(check);
  expect(await station.getRecordingPlan(imported.id)).toEqual(plan);
  let ghost;
  station.on("plan", ({ ids, positionsCm }) => {
    ghost = [ids[0], ...positionsCm.subarray(0, 3)];
  });
  await station.loadShow(imported.id);
  await station.seek(imported.durationS);
  await until("the ghost", () => ghost?.join() === "7,0,100,2000");
  expect(await station.setRecordingPlan(imported.id, { showId, offsetS: 3 })).toEqual({ showId, offsetS: 3 });
});

test("a show that is moved in flight, or a second show, is an omission until a plan is set by hand", async () => {
  const [first, second] = [await hoverShow("First"), await hoverShow("Second")];
  await api.loadShow(first, "compare");
  await api.pause();
  const { id } = await api.startRecording({ name: "Two flights" });
  await until("its plan", async () => (await api.getRecordingPlan(id)).showId);
  await moveEast(first, 500);
  await until("the move", async () => (await api.getComparison()).meanDeviationM === 0);
  await api.play();
  await runFor(1);
  await moveEast(first, 9000);
  await runFor(0.2);
  await api.loadShow(second, "compare");
  await api.play();
  await runFor(0.2);
  await api.stopRecording(id);
  await api.loadShow(id);

  expect(await omissionsOf(id)).toEqual(["planChanged", "otherShowCompared"]);
  expect((await api.checkShow(id)).comparison).toMatchObject({ planId: first, worst: [{ deviationM: 0 }] });

  await api.play();
  const before = await exported(id);
  const exporting = await api.exportShow(id);
  await api.setRecordingPlan(id, { showId: second });
  expect(before.equals(Buffer.from(await exporting.arrayBuffer()))).toBe(true);
  expect(await api.getTransport()).toMatchObject({ showId: id, planShowId: second });
  expect(await omissionsOf(id)).toEqual([]);
  expect((await api.checkShow(id)).comparison).toMatchObject({ planId: second, worst: [{ deviationM: 5 }] });
  await api.setRecordingPlan(id, { showId: null });
  expect((await api.checkShow(id)).comparison).toBeNull();
  await api.loadShow(null);
});

test("a recording that was compared with another has no copy of it, until that is set by hand and so baked", async () => {
  const other = await api.startRecording({ name: "Before" });
  await until("a second on disk", async () => (await api.getShow(other.id)).durationS > 0.9);
  await api.stopRecording(other.id);
  await api.loadShow(other.id, "compare");
  const { id } = await api.startRecording({ name: "Again" });
  await api.play();
  await runFor(0.3);
  await api.stopRecording(id);
  expect(await omissionsOf(id)).toEqual(["planNotKept"]);
  await api.setRecordingPlan(id, await api.getRecordingPlan(id));
  expect(await omissionsOf(id)).toEqual([]);
  expect((await api.checkShow(id)).comparison).toMatchObject({ planId: other.id, worst: [{ deviationM: 0 }] });
});
