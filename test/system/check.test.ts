import { createHash } from "node:crypto";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { PNG } from "pngjs";
import { expect, onTestFinished, test } from "vitest";
import { connect } from "#client/index.ts";
import { DEFAULT_LIMITS, PRESETS } from "#contract/limits/safety-limits.ts";
import { describeMessage } from "#contract/messages/catalog.ts";
import { keysFrom } from "#kit/curves.ts";
import { useStage } from "#kit/fixtures.ts";
import { swarmstage } from "#kit/program.ts";
import { Sender } from "#kit/sender.ts";
import { until } from "#kit/until.ts";

const stage = await useStage();
const { api } = stage;

const ask = (path, init) => fetch(`${stage.url}/api/v1${path}`, init);
const leg = (droneId, fromCm, y) => ({
  droneId,
  curves: { x: keysFrom([0, fromCm], [2.25, -fromCm]), y: keysFrom([0, y]), z: keysFrom([0, 2000]) },
});
const crossing = (extras = {}) =>
  api.createShow({ name: "Crossing", tracks: [{ sections: [leg(1, -900, 0), leg(2, 900, 80)] }], ...extras });
const nearMiss = { kind: "distance", droneIds: [1, 2], value: expect.closeTo(0.8, 2) };
const pointsCm = [-100, 100].flatMap((x) => [x, -x].map((y) => ({ x, y })));
const fence = { name: "Mast", kind: "keepOut", pointsCm, floorM: null, ceilingM: 30 };

test("a check needs no body, and follows the request's limits and the show's placement", async () => {
  const { id } = await crossing();
  const result = await (await ask(`/shows/${id}/check`, { method: "POST" })).json();
  expect(result).toMatchObject({ passed: false, limits: DEFAULT_LIMITS, findings: [nearMiss], show: { revision: 1 } });
  const limits = { minDistanceM: 0.5 };
  expect((await api.checkShow(id, { limits })).passed).toBe(true);

  await api.patchShow(id, { placement: { offsetCm: { x: 0, y: 0, z: 14_000 } } });
  const raised = await api.checkShow(id, { limits, maxFindings: 1 });
  expect(raised).toMatchObject({ totalFindings: 2, findings: [{ kind: "altitude", value: 160 }] });
  expect(raised.show.checksum).not.toBe(result.show.checksum);
});

test("a show's own limits lie over its file's, and travel with its JSON", async () => {
  const { id } = await crossing({ limits: { maxAltitudeM: 80, minDistanceM: 2, windMps: 5 } });
  const ofFile = { ...DEFAULT_LIMITS, maxAltitudeM: 80, minDistanceM: 2 };
  expect(await api.getShowLimits(id)).toEqual(ofFile);
  await api.patchShowLimits(id, { fences: [fence] });
  const own = await api.patchShowLimits(id, { minDistanceM: 0.5 });
  expect(own).toEqual({ ...ofFile, minDistanceM: 0.5, fences: [fence] });

  const exported = Buffer.from(await (await ask(`/shows/${id}/export`)).arrayBuffer());
  const copy = await api.importShow(exported, { filename: "copy.json" });
  const [result, again] = await Promise.all([api.checkShow(id), api.checkShow(copy.id)]);
  expect(result.counts).toMatchObject({ distance: 0, fence: 2 });
  expect(result.warnings).toEqual([expect.stringContaining("not applied: windMps")]);
  expect(again).toEqual(result);
  const path = join(stage.dataDir, "exported.json");
  await writeFile(path, exported);
  const command = swarmstage(["check", path, "--json"]);
  expect(await command.exited).toBe(1);
  expect(JSON.parse(command.stdout)).toEqual({ ...result, show: { ...result.show, revision: null } });

  expect(await api.patchShowLimits(id, { preset: "indoor" })).toEqual({ ...PRESETS.indoor, fences: [fence] });
  expect(await api.resetShowLimits(id)).toEqual(ofFile);
});

test("the report is a download under a safe name, of the same check", async () => {
  const { id } = await crossing({ name: '../"<b>夜' });
  const { show } = await api.checkShow(id);
  const answer = await ask(`/shows/${id}/report?language=zh`);
  expect(answer.headers.get("content-type")).toBe("text/html; charset=utf-8");
  expect(answer.headers.get("content-disposition")).toMatch(/^attachment; filename="___b__\.safety\.html"/);
  const page = await answer.text();
  expect(page).toContain(show.checksum);
  expect(page).toContain('lang="zh');
  expect(page).not.toContain("<b>夜");
});

test("an unknown show and bad limits are refused, and nothing changes", async () => {
  const { id } = await crossing();
  for (const call of ["checkShow", "getReport", "getShowLimits", "resetShowLimits"]) {
    await expect(api[call]("nothing")).rejects.toMatchObject({ status: 404 });
  }
  const refusal = { status: 400, message: expect.stringContaining("minDistanceM") };
  await expect(api.patchShowLimits(id, { maxAltitudeM: 9, minDistanceM: -1 })).rejects.toMatchObject(refusal);
  await expect(api.checkShow(id, { limits: { minDistanceM: "3" } })).rejects.toMatchObject(refusal);
  expect((await ask(`/shows/${id}/report?language=fr`)).status).toBe(400);
  expect(await api.getShowLimits(id)).toEqual(DEFAULT_LIMITS);
});

test("a lowest altitude above the highest is refused on every way in", async () => {
  const { id } = await crossing({ limits: { minAltitudeM: 10 } });
  for (const [method, path, body, field] of [
    ["PATCH", `/shows/${id}/limits`, { maxAltitudeM: 9 }, "maxAltitudeM"],
    ["PATCH", "/safety/limits", { minAltitudeM: 151 }, "minAltitudeM"],
    ["POST", `/shows/${id}/check`, { limits: { maxAltitudeM: 9 } }, "limits.maxAltitudeM"],
    ["POST", "/shows", { name: "A", tracks: [], limits: { minAltitudeM: 151 } }, "limits.minAltitudeM"],
  ]) {
    const headers = { "content-type": "application/json" };
    const answer = await ask(path, { method, headers, body: JSON.stringify(body) });
    expect(await answer.json()).toMatchObject({ status: 400, code: "lowestAboveHighest", field });
  }
  expect(await api.getShowLimits(id)).toEqual({ ...DEFAULT_LIMITS, minAltitudeM: 10 });
});

test("a report carries the warnings of its show's import, in its language", async () => {
  const csv = Buffer.from("Time [msec],x [m],y [m],z [m],Red,Green,Blue\n0,0,0,0,0,0,0\n1000,0,0,1,0,0,0\n");
  const { id, notes } = await api.importShow(csv, { filename: `${"n".repeat(210)}.csv` });
  expect(notes.map(({ code }) => code)).toContain("nameCut");
  const page = await (await ask(`/shows/${id}/report?language=zh`)).text();
  for (const note of notes) expect(page).toContain(describeMessage(note, "zh"));
});

test("a check is a job until its request is closed", async () => {
  const sections = Array.from({ length: 2000 }, (_, droneId) => ({
    droneId,
    curves: { x: keysFrom([0, droneId * 400, "smooth"], [80_000, -droneId * 400]), z: keysFrom([0, 2000]) },
  }));
  const { id } = await api.createShow({ name: "Long", tracks: [{ sections }] });
  const station = await connect(stage.url);
  onTestFinished(() => station.close());
  let jobs = [];
  station.on("shows", (library) => (jobs = library.jobs));
  const giveUp = new AbortController();
  const checking = api.checkShow(id, {}, giveUp).catch((error) => error);
  await until("the job", () => jobs.some(({ kind, name }) => kind === "check" && name === "Long"));
  giveUp.abort();
  expect(await checking).toBeInstanceOf(Error);
  await until("the job's end", () => jobs.length === 0);

  // Had it run to its end, its result would have been kept, and asking again would start no job.
  const again = new AbortController();
  void api.checkShow(id, {}, again).catch(() => {});
  await until("a second job", () => jobs.length === 1);
  again.abort();
});

test("two drones that cross 0.8 m apart between 4 Hz samples are caught in a recording, and compared with its plan", async () => {
  const sender = await Sender.open(stage.udpPort);
  const { id } = await api.startRecording({ name: "Flight" });
  await expect(api.checkShow(id)).rejects.toMatchObject({ status: 409, message: expect.stringContaining("Stop it") });
  // They are 4.1 m apart in the samples on either side.
  const northM = (frame) => 4 * (Math.min(frame, 5) - 2.5);
  const swarmAt = (frame) => [
    { id: 1, at: [northM(frame), 0, 20] },
    { id: 2, at: [-northM(frame), 0.8, 20] },
  ];
  sender.repeat(swarmAt, { rateHz: 4 });
  await until("the far side", async () => (await api.getDrones()).drones[0]?.positionCm?.x === 1000);
  sender.close();
  await api.stopRecording(id);

  await api.patchShowLimits(id, { maxSpeedHorizontalMps: 1000, maxAccelerationMps2: 10_000 });
  const result = await api.checkShow(id);
  expect(result).toMatchObject({ findings: [nearMiss], comparison: null, show: { kind: "recording" } });
  const file = Buffer.from(await (await ask(`/shows/${id}/export`)).arrayBuffer());
  expect(result.show.checksum).toBe(createHash("sha256").update(file).digest("hex"));

  const plan = await crossing();
  await api.setRecordingPlan(id, { showId: plan.id });
  expect((await api.checkShow(id)).comparison).toMatchObject({ planId: plan.id, overCount: 2, missingIds: [] });
});

test("a drop zone is stored, and in the report, until it is forgotten", async () => {
  const { id } = await api.createShow({ name: "Over the mast", tracks: [{ sections: [leg(1, 50, 0)] }] });
  const report = async () => (await ask(`/shows/${id}/report`)).text();
  await api.patchShowLimits(id, { fences: [fence] });
  expect(await api.findDropZone(id, { windMps: 1 })).toMatchObject({ passed: false, breaches: [{ name: "Mast" }] });
  expect(await report()).toMatch(/Not passed<\/strong>.*See the drop zone/);
  expect((await api.checkShow(id)).counts.dropZone).toBe(1);
  await api.deleteTrack(id, 0);
  expect(await report()).toContain("No landing breaks a fence");
  const { found } = await api.getDropZone(id);
  expect(found).toMatchObject({ zone: { passed: false, conditions: { windMps: 1 } }, fences: [{ name: "Mast" }] });
  expect(found.shiftCm).toEqual([0, 0, 0]);
  expect(found.revision).toBeLessThan((await api.getShow(id)).revision);
  await api.forgetDropZone(id);
  expect(await api.getDropZone(id)).toEqual({ found: null });
  expect(await report()).not.toContain("Drop zone");
});

test("a drop zone that breaks a fence fails a show that is within its limits, by the fences of that check", async () => {
  const { id } = await api.createShow({ name: "Upwind", tracks: [{ sections: [leg(1, 50, -600)] }] });
  await api.patchShowLimits(id, { fences: [fence] });
  expect((await api.checkShow(id)).verdict).toBe("passed");
  await api.findDropZone(id, { windMps: 8, windFromDeg: 270 });
  expect(await api.checkShow(id)).toMatchObject({
    ...{ verdict: "failed", passed: false },
    findings: [{ kind: "dropZone", fence: 0, fenceName: "Mast" }],
  });
  expect((await api.checkShow(id, { limits: { fences: [] } })).verdict).toBe("passed");
  await api.forgetDropZone(id);
  expect((await api.checkShow(id)).verdict).toBe("passed");
});

test("a check follows the venue's terrain", async () => {
  const { id } = await api.createShow({ name: "Level", tracks: [{ sections: [leg(1, 900, 0)] }] });
  // The show starts in the north, over low ground, and flies into a ridge.
  const levels = [0, 0, 0, 0, 255, 255, 255, 255].flatMap((level) => [level, level, level, 255]);
  const ridge = PNG.sync.write({ width: 2, height: 4, data: Buffer.from(levels) });
  const { id: assetId } = await api.addAsset(ridge, { kind: "heightMap", filename: "ridge.png" });
  onTestFinished(() => api.patchVenue({ terrain: null }));
  expect((await api.checkShow(id)).verdict).toBe("passed");
  await api.patchVenue({ terrain: { assetId, widthM: 10, lowM: 0, highM: 30 } });
  expect((await api.checkShow(id)).findings).toMatchObject([{ kind: "floor", value: -10 }]);
});

test("a fence that a request gives only on Earth is placed by the anchor", async () => {
  const { id } = await api.createShow({ name: "Past the mast", tracks: [{ sections: [leg(1, 900, 0)] }] });
  await api.setAnchor({ latitude: 46.5, longitude: 7.5, altitudeM: 500 });
  onTestFinished(() => api.resetAnchor());
  const pointsGeo = pointsCm.map(({ x, y }) => ({ latitude: 46.5 + x * 1e-7, longitude: 7.5 + y * 1e-7 }));
  const limits = { fences: [{ name: "Mast", kind: "keepOut", pointsGeo }] };
  expect((await api.checkShow(id, { limits })).findings).toMatchObject([{ kind: "fence", fenceName: "Mast" }]);
});
