// Each folder in test/fixtures was written by a released version, and is never changed: every later one must open it.
import { cp, readdir, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { Api } from "swarmstage/client";
import { expect, onTestFinished, test } from "vitest";
import { indexAt } from "#formats/recording/read-index.ts";
import { readSettings } from "#formats/recording/recording-settings.ts";
import { readFlightSetup } from "#formats/recording/setup/read-setup.ts";
import { scratchFolder, startStage } from "#kit/stage.ts";
import { until } from "#kit/until.ts";

async function open(fixture, token, change = async () => {}) {
  const dataDir = await scratchFolder();
  await cp(`test/fixtures/${fixture}`, dataDir, { recursive: true });
  await change(dataDir);
  const stage = await startStage({ dataDir });
  onTestFinished(async () => {
    await stage.stop();
    await rm(dataDir, { recursive: true });
  });
  return Object.assign(new Api(stage.url, { token }), { dataDir });
}

test("the first data folder opens whole: settings, anchor, binding, an edited show and a recording", async () => {
  const api = await open("data-1");
  expect(await api.getConfig()).toMatchObject({
    heartbeatTimeoutS: 12,
    smoothing: 0.5,
    expectedIds: "1-3",
    universeZero: "global",
    allowedSenders: ["127.0.0.0/8"],
  });
  expect(await api.getAnchor()).toEqual({ latitude: 39.9042, longitude: 116.4074, altitudeM: 50, isSet: true });
  const binding = await until("the binding", async () =>
    (await api.getBindings()).bindings.find(({ status }) => status === "bound"),
  );
  expect(binding).toMatchObject({ backend: "sequencer", droneIds: [20, 21] });

  const { shows } = await api.getShows();
  const [curves, recording] = ["彩排 Rehearsal", "Flight"].map((name) => shows.find((show) => show.name === name));
  expect(curves).toMatchObject({ kind: "curves", droneCount: 3, durationS: 10, cues: [{ timeS: 2, name: "lift" }] });
  expect((await api.sampleShow(curves.id, 5)).drones).toMatchObject([
    { id: 7, positionCm: { z: 1500 }, attitudeDeg: { yaw: 10 }, led: { r: 10 } },
    { id: 9, positionCm: { x: -250 } },
  ]);

  expect(recording).toMatchObject({ kind: "recording", droneCount: 3, warnings: [] });
  expect((await api.sampleShow(recording.id, 0)).drones.map(({ id }) => id)).toEqual([1, 2]);
  expect((await api.sampleShow(recording.id, recording.durationS)).drones).toMatchObject([
    { positionCm: { x: 100, y: 440, z: 500 }, led: { r: 44, g: 1, b: 3, brightness: 255 } },
    { positionCm: { x: 200, y: 440, z: 500 } },
    { positionCm: { x: 0, y: 0, z: 1200 }, attitudeDeg: { yaw: 90 } },
  ]);
  expect((await api.getProblems()).problems.map(({ code }) => code)).not.toContain("storedDataUnreadable");
});

test("while a recording's waiting notes are damaged, neither it nor its bake or export can pass", async () => {
  const id = "0423e189-0149-4635-9129-3499b334beec";
  const waitingIn = (dataDir) => join(dataDir, "sequencer", "recordings", `${id}.json`);
  const api = await open("data-1", undefined, (dataDir) => writeFile(waitingIn(dataDir), '{"format":2,"value":{"lim'));
  const codesOf = async (showId) => (await api.checkShow(showId)).unchecked.map(({ code }) => code);
  const exported = await (await api.exportShow(id, "mcap")).arrayBuffer();
  const copy = await api.importShow(new Uint8Array(exported), { filename: "copy.mcap" });
  for (const showId of [id, copy.id, (await api.bakeShow(id)).id]) {
    expect(await codesOf(showId)).toContain("notesUnreadable");
  }
  await expect(api.patchShowLimits(id, { minDistanceM: 1 })).rejects.toMatchObject({ status: 409 });

  await rm(waitingIn(api.dataDir));
  await api.patchShowLimits(id, { minDistanceM: 1 });
  expect(await codesOf(id)).not.toContain("notesUnreadable");
});

test("an imported show opens with its names, first id, placement and audio", async () => {
  const api = await open("data-1-imported");
  const [show] = (await api.getShows()).shows;
  expect(show).toMatchObject({ name: "Imported", firstId: 100, audio: { filename: "silence.wav", offsetS: 2 } });
  expect((await api.getDroneNames(show.id)).names).toEqual([
    { id: 100, name: "甲" },
    { id: 101, name: "B" },
  ]);
  expect((await api.sampleShow(show.id, 5, [100])).drones).toMatchObject([{ positionCm: { x: 0, y: 500, z: 1050 } }]);
  expect((await (await api.getAudio(show.id)).arrayBuffer()).byteLength).toBe(844);
});

test("limits, slots, a recording's plan, a token, the lock, the audit log and the venue open whole", async () => {
  // It signs in to this folder and nowhere else.
  const api = await open("data-2", "sws_CWXt8ZYisTCZCyCHj84S8MkdjPhgsdQe");
  expect(await api.getSession()).toMatchObject({ name: "Left field", role: "operator", droneIds: "1-50" });
  expect((await api.getLock()).lock).toMatchObject({ name: "Local user" });
  expect((await api.getAudit()).entries.at(-1)).toMatchObject({ number: 1, action: "POST /shows", status: 201 });

  const { shows } = await api.getShows();
  const [pair, flown] = ["Pair", "Flown"].map((name) => shows.find((show) => show.name === name));
  const fences = [{ name: "观众 Audience", kind: "keepOut", floorM: null, ceilingM: 60 }];
  expect(await api.getShowLimits(pair.id)).toMatchObject({ minDistanceM: 6, maxAltitudeM: 150, fences });
  expect((await api.getSlots(pair.id)).slots).toEqual([{ slot: 1, aircraftId: 11 }]);
  expect(await api.getRecordingPlan(flown.id)).toEqual({ showId: pair.id, offsetS: 1.5 });
  expect(await api.getLiveLimits()).toMatchObject({ minDistanceM: 0.5, fences });
  expect((await api.getComparison()).maxDeviationM).toBe(0.75);

  const { assets, ...venue } = await api.getVenue();
  expect(venue).toMatchObject({
    timeOfDay: "dusk",
    models: [{ name: "Tower", bearingDeg: 30 }],
    terrain: { widthM: 100, highM: 10 },
    seats: [{ name: "Box" }],
  });
  const model = await fetch(api.assetUrl(assets.find(({ kind }) => kind === "model")));
  expect(await model.text()).toMatch(/^glTF/);
  expect((await api.getProblems()).problems.map(({ code }) => code)).not.toContain("storedDataUnreadable");
});

test("a plan that lay beside its recording moves into it unasked, and leaves its frames as they were", async () => {
  const api = await open("data-2", "sws_CWXt8ZYisTCZCyCHj84S8MkdjPhgsdQe");
  await until("the move", async () => (await readdir(join(api.dataDir, "sequencer", "plans"))).length === 0);
  const { shows } = await api.getShows();
  const [pair, flown] = ["Pair", "Flown"].map((name) => shows.find((show) => show.name === name));
  const path = join(api.dataDir, "sequencer", "recordings", `${flown.id}.mcap`);
  expect((await readFlightSetup(path)).plan).toMatchObject({
    ...{ showId: pair.id, show: { name: "Pair" }, maxDeviationM: 0.75 },
    ...{ slots: [{ slot: 1, aircraftId: 11 }], marks: [{ recordingS: 0, planS: 1.5, rate: 1 }] },
  });
  const original = await indexAt(`test/fixtures/data-2/sequencer/recordings/${flown.id}.mcap`);
  expect(await indexAt(path)).toMatchObject({ chunks: original.chunks, contents: original.contents });
});

test("limits, fences, slots, drop zones, a name and a plan move into their show or recording, and the scenery stays", async () => {
  const api = await open("data-3");
  const { shows } = await api.getShows();
  const [finale, flight] = ["Finale", "首飞 First flight"].map((name) => shows.find((show) => show.name === name));
  const left = async () =>
    (await readdir(join(api.dataDir, "sequencer"), { recursive: true })).filter((path) =>
      /^(limits|slots|drop-zones|plans|recordings).*\.json$/.test(path),
    );
  await until("the move", async () => (await left()).length === 0);

  expect(flight).toMatchObject({ cues: [{ timeS: 1, name: "up" }], revision: 2 });
  expect(await api.getRecordingPlan(flight.id)).toEqual({ showId: finale.id, offsetS: 0.5 });
  expect((await api.getSlots(finale.id)).slots.map(({ aircraftId }) => aircraftId)).toEqual([11, 12]);
  expect((await api.getSlots(flight.id)).slots).toEqual([{ slot: 1, aircraftId: 21 }]);
  const fences = [{ name: "观众 Audience", kind: "keepOut", pointsGeo: { length: 4 } }];
  for (const { id } of [finale, flight]) {
    expect(await api.getShowLimits(id)).toMatchObject({ minDistanceM: 6, fences });
    expect((await api.getDropZone(id)).found.zone).toMatchObject({ conditions: { windMps: 3 }, passed: false });
    expect((await api.checkShow(id)).counts).toMatchObject({ distance: 1, fence: 1, dropZone: 1 });
  }
  const notes = await readSettings(join(api.dataDir, "sequencer", "recordings", `${flight.id}.mcap`));
  expect(Object.keys(notes)).toEqual(["limits", "slots", "dropZone", "label"]);

  expect(await api.getLiveLimits()).toMatchObject({ maxAltitudeM: 120, fences: [{ name: "Field", kind: "keepIn" }] });
  const { assets, models } = await api.getVenue();
  expect(models).toMatchObject([{ name: "Tower", bearingDeg: 30, positionCm: { x: 2000 } }]);
  expect(await (await fetch(api.assetUrl(assets[0]))).text()).toMatch(/^glTF/);
  expect((await api.getProblems()).problems.map(({ code }) => code)).not.toContain("storedDataUnreadable");
});
