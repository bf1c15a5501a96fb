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
