import { readdir, readFile } from "node:fs/promises";
import { request } from "node:http";
import { join } from "node:path";
import { expect, test } from "vitest";
import { corpusPath, describeWithCorpus } from "#kit/corpus.ts";
import { useStage } from "#kit/fixtures.ts";
import { dataFlashBin, ulog } from "#kit/onboard-logs.ts";
import { until } from "#kit/until.ts";

const WAV = Buffer.from("RIFF\x24\0\0\0WAVEfmt and so on", "latin1");
const ANCHOR = { latitude: 47, longitude: 8, altitudeM: 400 };

const stage = await useStage();
const { dataDir } = stage;

/** Two named drones, 1 m and 3 m north of the origin, that climb to 4 m in 2 s. */
function importPair() {
  const section = (droneId: number, northCm: number) => ({
    droneId,
    curves: { x: [{ timeS: 0, value: northCm }], z: [0, 2].map((timeS) => ({ timeS, value: timeS * 200 })) },
  });
  const document = {
    name: "Pair",
    names: ["Ada", "灯"].map((name, id) => ({ id, name })),
    limits: { minDistanceM: 2 },
    location: { latitude: 47, longitude: 8 },
    tracks: [{ sections: [section(0, 100), section(1, 300)] }],
  };
  return stage.api.importShow(Buffer.from(JSON.stringify(document)));
}

const bytesOf = async (answer: Promise<Response>) => Buffer.from(await (await answer).arrayBuffer());
const positionsAt = async (id: string, timeS: number) =>
  (await stage.api.sampleShow(id, timeS)).drones.map(({ positionCm: { x, y, z } }) =>
    [x, y, z].map((cm) => Math.round(cm) + 0),
  );
const storedNames = () => readdir(join(dataDir, "sequencer", "shows")).catch(() => []);

describeWithCorpus("Importing real files", () => {
  test("a Skybrush show imports and plays", async () => {
    const show = await stage.api.importShow(await readFile(corpusPath("skyc/live-demo-20.skyc")), { firstId: 100 });
    expect(show).toMatchObject({ kind: "curves", droneCount: 20, firstId: 100 });
    await stage.api.loadShow(show.id);
    await stage.api.seek(60);
    const [planned] = (await stage.api.sampleShow(show.id, 60, [105])).drones;
    expect(planned.positionCm.z).toBeGreaterThan(100);
    await until("the drone to be where the show has it", async () => {
      const drone = await stage.api.getDrone(105).catch(() => undefined);
      return drone?.positionCm && Math.abs(drone.positionCm.z - planned.positionCm.z) <= 1;
    });
    await stage.api.loadShow(null);
  });

  test("a telemetry log becomes a recording, which cannot be placed", async () => {
    const before = await storedNames();
    const show = await stage.api.importShow(await readFile(corpusPath("tlog/vtol.tlog")), { filename: "vtol.tlog" });
    expect(show).toMatchObject({ kind: "recording", name: "vtol" });
    expect(await storedNames()).toEqual(before);
    await expect(stage.api.patchShow(show.id, { firstId: 3 })).rejects.toMatchObject({ status: 409 });
  });
});

test("an onboard log becomes a recording, and one that is attached goes with its export", async () => {
  const { api } = stage;
  const { id, ...show } = await api.importShow(dataFlashBin(), { filename: "00000004.BIN" });
  expect(show).toMatchObject({ kind: "recording", droneCount: 1, startedAt: "2025-06-01T20:00:00.000Z" });
  const { log } = await api.attachDroneLog(id, 7, ulog(), { filename: "7.ulg" });
  expect(log).toMatchObject({ filename: "7.ulg", alignedBy: "gpsTime" });
  const otherDay = ulog({ startUnixMs: Date.UTC(2025, 0), path: () => [46, 7, 300] });
  await expect(api.attachDroneLog(id, 7, otherDay)).rejects.toThrow("It is of another flight");
  const copy = await api.importShow(await bytesOf(api.exportShow(id, "mcap")));
  expect(await api.removeDroneLog(id, 7)).toEqual({ log: null });
  expect(await api.getDroneLog(copy.id, 7)).toEqual({ log });
});

test.each(["json", "skybrush-csv", "vviz"])("a placed show exported as %s imports back", async (format) => {
  const { id } = await importPair();
  const placed = await stage.api.patchShow(id, { placement: { bearingDeg: 90, offsetCm: { x: 50, y: 0, z: 10 } } });
  const back = await stage.api.importShow(await bytesOf(stage.api.exportShow(id, format, { rateHz: 2 })));
  expect(await positionsAt(back.id, 1.5)).toEqual([
    [50, 100, 310],
    [50, 300, 310],
  ]);
  if (format !== "json") return;
  expect(back).toMatchObject({ placement: placed.placement, limits: { minDistanceM: 2 }, location: { latitude: 47 } });
  expect(await stage.api.getDroneNames(back.id)).toEqual(await stage.api.getDroneNames(id));
});

test("a broken file and a cancelled upload leave nothing behind", async () => {
  const before = await storedNames();
  for (const text of ["", "Dear all,", '{"name":"Cut","tracks":[{"sections":[{"droneId":']) {
    await expect(stage.api.importShow(Buffer.from(text))).rejects.toMatchObject({ status: 400 });
  }
  expect(await storedNames()).toEqual(before);

  const upload = request(`${stage.url}/api/v1/shows/import`, { method: "POST" }).on("error", () => {});
  upload.write("The first part");
  await until("the upload to be stored", async () => (await storedNames()).length > before.length);
  upload.destroy();
  await until("the upload to be removed", async () => (await storedNames()).length === before.length);
});

test("a GPS origin needs an anchor, and the stage follows the anchor", async () => {
  const { id } = await importPair();
  const place = () => stage.api.patchShow(id, { placement: { origin: { ...ANCHOR, altitudeM: 405 } } });
  await expect(place()).rejects.toMatchObject({ status: 409 });
  await stage.api.setAnchor(ANCHOR);
  await place();
  expect((await positionsAt(id, 0))[0]).toEqual([100, 0, 500]);
  await stage.api.loadShow(id);
  await stage.api.pause();
  await stage.api.setAnchor({ ...ANCHOR, altitudeM: 398 });
  await until("the drone to rise", async () => (await stage.api.getDrone(0).catch(() => {}))?.positionCm?.z === 700);
  await stage.api.loadShow(null);
  await stage.api.patchShow(id, { placement: { origin: null } });
  expect((await positionsAt(id, 0))[0]).toEqual([100, 0, 0]);
});

test("placement, first id, names and audio survive a restart", async () => {
  const { id } = await importPair();
  await expect(stage.api.setAudio(id, Buffer.from("Not music"))).rejects.toMatchObject({ status: 400 });
  await expect(stage.api.patchShow(id, { firstId: 65_535 })).rejects.toMatchObject({ status: 400 });
  await stage.api.setAudio(id, WAV, { filename: "曲.wav" });
  const summary = await stage.api.patchShow(id, { firstId: 7, audioOffsetS: 1.5, placement: { bearingDeg: 180 } });
  expect(summary).toMatchObject({ firstId: 7, audio: { filename: "曲.wav", offsetS: 1.5, sizeBytes: WAV.length } });

  await stage.restart();
  expect(await stage.api.getShow(id)).toEqual(summary);
  expect((await stage.api.sampleShow(id, 0)).drones[1]).toMatchObject({
    id: 8,
    positionCm: { x: -300 },
    attitudeDeg: { yaw: 180 },
  });
  expect((await stage.api.getDroneNames(id)).names).toEqual([
    { id: 7, name: "Ada" },
    { id: 8, name: "灯" },
  ]);
  const audio = stage.api.getAudio(id);
  expect((await audio).headers.get("content-type")).toBe("audio/wav");
  expect(await bytesOf(audio)).toEqual(WAV);

  expect((await stage.api.deleteAudio(id)).audio).toBeNull();
  await expect(stage.api.getAudio(id)).rejects.toMatchObject({ status: 404 });
  expect((await readdir(join(dataDir, "sequencer", "shows", id))).join()).not.toContain("audio");
});

/** Drones that climb to 4 m in 4 s, at these distances north of the origin. */
function lineFile(northsM: number[], { red = 255, ...extras }: Record<string, unknown> = {}) {
  const keys = (...values) => values.map((value, at) => ({ timeS: at * 4, value }));
  const sections = northsM.map((northM, droneId) => ({
    droneId,
    curves: { x: keys(northM * 100), z: keys(0, 400), r: keys(droneId === 0 ? red : 255) },
  }));
  return Buffer.from(JSON.stringify({ name: "Line", tracks: [{ sections }], ...extras }));
}
const refusal = (status: number, code: string) => ({ status, details: { code } });
const addVersion = (id: string, file: Uint8Array, more = {}) =>
  stage.api.addVersion({ params: { id }, query: { filename: "next.json" }, file, ...more });

test("a new version keeps the rest and says what changed, and the old one comes back with its edits", async () => {
  const { api } = stage;
  const { id } = await api.importShow(lineFile([0, 5, 10, 15], { names: [{ id: 0, name: "Ada" }] }));
  const of = (version: number) => ({ params: { id, version } });
  const northsM = async () =>
    (await api.sampleShow(id, 0)).drones.map(({ id, positionCm }) => [id, positionCm.x / 100]);
  const approval = async () => (await api.getVersions({ params: { id } })).approval?.status;
  await api.patchShow(id, { name: "Kept", firstId: 100, placement: { offsetCm: { x: 100, y: 0, z: 0 } } });
  await api.setAudio(id, WAV, { filename: "kept.wav" });
  await api.setSlots(
    id,
    [102, 103].map((slot) => ({ slot, aircraftId: slot - 100 })),
  );
  const edit = await api.editKeys(id, { ids: "101", curves: ["x"], moveValue: 100 });
  await api.approveVersion(of(1));
  const before = await api.getShow(id);
  const file = lineFile([0, 6, 7], { red: 9, names: [{ id: 1, name: "Bo" }] });

  await expect(addVersion(id, file.subarray(0, 200))).rejects.toMatchObject({ status: 400 });
  await expect(addVersion(id, file, { revision: 1 })).rejects.toMatchObject({ status: 412 });
  await api.loadShow(id);
  await api.patchTransport({ loop: true });
  await api.play();
  await expect(addVersion(id, file)).rejects.toMatchObject(refusal(409, "versionWhileRunning"));
  await api.loadShow(id, "compare");
  expect(await api.getShow(id)).toEqual(before);
  expect(await approval()).toBe("current");

  const { changes, ...replaced } = await addVersion(id, file, { revision: before.revision });
  expect(replaced).toMatchObject({ id, name: "Kept", version: 2, placement: before.placement, audio: before.audio });
  expect(changes).toMatchObject({
    ...{ addedIds: [], removedIds: [103], pathChangedIds: [102], colorChangedIds: [100] },
    ...{ takeOffMovedIds: [102], farthestTakeOffMoveM: 3, verdict: { before: "passed", after: "failed" } },
    notes: [{ code: "versionRenumbered" }, { code: "slotsNoLongerInShow" }, { code: "versionSlotsMoved" }],
  });
  expect(await api.getDroneNames(id)).toEqual({ names: [{ id: 101, name: "Bo" }] });
  await expect(api.undoKeyEdit(id, { revision: edit.revision })).rejects.toMatchObject({ status: 404 });
  await expect
    .poll(() => api.getReadiness(), { timeout: 30_000 })
    .toMatchObject({
      show: { version: 2, approval: { version: 1, status: "otherVersion" } },
      reasons: expect.arrayContaining([expect.objectContaining({ code: "showNotAsApproved" })]),
    });
  await api.loadShow(null);
  await expect(api.deleteVersion(of(1))).rejects.toMatchObject(refusal(409, "versionIsApproved"));
  await expect(api.deleteVersion(of(2))).rejects.toMatchObject(refusal(409, "versionIsLoaded"));

  await api.restoreVersion(of(1));
  expect((await northsM()).flat()).toEqual([100, 1, 101, 7, 102, 11, 103, 16]);
  expect(await approval()).toBe("current");
  await api.patchShow(id, { placement: { offsetCm: { x: 0, y: 0, z: 0 } } });
  expect(await approval()).toBe("moved");
  await api.patchShow(id, { firstId: 10 });
  expect(await approval()).toBe("edited");
  await api.restoreVersion(of(2));
  expect((await northsM()).flat()).toEqual([10, 0, 11, 6, 12, 7]);
  expect(await api.getDroneNames(id)).toEqual({ names: [{ id: 11, name: "Bo" }] });

  await api.withdrawApproval({ params: { id } });
  expect(await api.deleteVersion(of(1))).toMatchObject({ revisions: [{ version: 2, changes }], approval: null });
  const files = await readdir(join(dataDir, "sequencer", "shows", id));
  expect(files.filter((name) => /^(keys|names|undo)/.test(name))).toHaveLength(2);
  await api.deleteShow(id);
});

test("a version that breaks its own file's stricter limits or fence does not pass", async () => {
  const { id } = await stage.api.importShow(lineFile([0, 5]));
  const pointsCm = [-300, 300].flatMap((x) => [x, -x].map((y) => ({ x, y })));
  const fences = [{ name: "Own", kind: "keepIn", pointsCm, floorM: null, ceilingM: null }];
  for (const [extras, after, code] of [
    [{ limits: { minDistanceM: 4 } }, "passed", "versionStricterLimits"],
    [{ limits: { minDistanceM: 6 } }, "incomplete", "versionStricterLimits"],
    [{ fences }, "incomplete", "versionFencesNotTaken"],
  ] as const) {
    expect(await addVersion(id, lineFile([0, 5], extras))).toMatchObject({
      notes: [{ code }],
      changes: { verdict: { after } },
    });
  }
  expect((await stage.api.getRevisedLimits(id)).limits).toMatchObject({ minDistanceM: 3, fences: [] });
  const copy = await stage.api.importShow(await (await stage.api.exportShow(id, "json")).blob());
  expect((await stage.api.checkShow(copy.id)).unchecked).toMatchObject([{ code: "versionBreaksOwnLimits" }]);
  await stage.api.deleteShow(id);
});
