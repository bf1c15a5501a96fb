// A show is one folder and a recording one file: a copy, our own exports and a bake keep all that was set for them.

import { cp, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { fromBinary } from "@bufbuild/protobuf";
import { expect, onTestFinished, test } from "vitest";
import WebSocket from "ws";
import { connect } from "#client/index.ts";
import { keysFrom } from "#kit/curves.ts";
import { useStage } from "#kit/fixtures.ts";
import { swarmstage } from "#kit/program.ts";
import { scratchFolder, startStage } from "#kit/stage.ts";
import { until } from "#kit/until.ts";
import { StreamMessageSchema } from "#proto";

const ANCHOR = { latitude: 46.5, longitude: 7.5, altitudeM: 500 };
const SLOTS = [{ slot: 1, aircraftId: 11 }];
const WAV =
  "test/fixtures/data-1-imported/sequencer/shows/1690a134-135b-44da-91b6-e78e22f22e9f/audio-2eeb55e08e1a51af2003fabdfc8572539de6c3f0fa1c182a5b3d3a4806b84db5";
const pointsCm = [-100, 100].flatMap((x) => [x, -x].map((y) => ({ x, y })));
const fence = (name) => ({ name, kind: "keepOut", pointsCm });
const hover = (droneId, y) => ({ droneId, curves: { y: keysFrom([0, y]), z: keysFrom([0, 1000], [60, 1100]) } });

const exported = async (id, format) => Buffer.from(await (await api.exportShow(id, format)).arrayBuffer());
const pair = (more) => api.createShow({ name: "Pair", tracks: [{ sections: [hover(1, 0), hover(2, 500)] }], ...more });

async function allOf(from, id) {
  const { name, cues, warnings, audio } = await from.getShow(id);
  const { verdict, counts } = await from.checkShow(id);
  const [limits, { slots }] = [await from.getShowLimits(id), await from.getSlots(id)];
  const { zone } = (await from.getDropZone(id)).found;
  return { name, cues, warnings, audio, verdict, counts, limits, slots, zone };
}

const stage = await useStage();
const { api } = stage;
await api.setAnchor(ANCHOR);
const show = await pair({ warnings: ["Metres were assumed."] });
await api.setAudio(show.id, await readFile(WAV), { filename: "silence.wav", offsetS: 2 });
await api.loadShow(show.id);
await api.play();
const recording = await api.startRecording({ name: "First", source: "shown" });
await api.patchShow(recording.id, { cues: [{ timeS: 0.2, name: "起飞" }] });
await until("some frames", async () => (await api.getShow(recording.id)).durationS > 0.5);
await api.stopRecording(recording.id);
await api.stop();
await api.patchShow(recording.id, { name: "Second" });
for (const { id } of [show, recording]) {
  await api.patchShowLimits(id, { minDistanceM: 6, fences: [fence("Crowd")] });
  await api.setSlots(id, SLOTS);
  await api.findDropZone(id, { windMps: 3 });
}

test("a show's folder and a recording's file are all that another stage needs", async () => {
  const dataDir = await scratchFolder();
  const files = await readdir(join(stage.dataDir, "sequencer/recordings"));
  expect(files.filter((name) => name.includes(recording.id))).toEqual([`${recording.id}.mcap`]);
  for (const path of [`sequencer/shows/${show.id}`, `sequencer/recordings/${recording.id}.mcap`]) {
    await cp(join(stage.dataDir, path), join(dataDir, path), { recursive: true });
  }
  const other = await startStage({ dataDir });
  onTestFinished(async () => {
    await other.stop();
    await rm(dataDir, { recursive: true });
  });
  await other.api.setAnchor(ANCHOR);
  const notes = join(dataDir, "sequencer/shows", show.id, "notes.json");
  const text = await readFile(notes);
  await rm(notes);
  await expect(other.api.checkShow(show.id)).rejects.toMatchObject({ status: 409 });
  await writeFile(notes, text);
  for (const { id } of [show, recording]) expect(await allOf(other.api, id)).toEqual(await allOf(api, id));
});

test.each(["json", "mcap"])("%s keeps everything, and the command gives it the same verdict", async (format) => {
  const { id } = format === "json" ? show : recording;
  const [file, all] = [await exported(id, format), await allOf(api, id)];
  expect(all).toMatchObject({ verdict: "failed", slots: SLOTS, counts: { distance: 1, fence: 1, dropZone: 1 } });
  expect(await allOf(api, (await api.importShow(file)).id)).toEqual(all);
  const path = join(stage.dataDir, `exported.${format}`);
  await writeFile(path, file);
  const command = swarmstage(["check", path, "--json"]);
  expect(await command.exited).toBe(1);
  expect(JSON.parse(command.stdout).counts).toEqual(all.counts);
});

test("a bake keeps a recording's limits, fences, slots and drop zone, even after the anchor has moved", async () => {
  const { name: _name, ...all } = await allOf(api, recording.id);
  expect(await allOf(api, (await api.bakeShow(recording.id)).id)).toMatchObject(all);
  await api.setAnchor({ ...ANCHOR, latitude: 46.6 });
  onTestFinished(() => api.setAnchor(ANCHOR));
  expect((await api.checkShow((await api.bakeShow(recording.id)).id)).counts).toEqual(all.counts);
});

test("a document is recognised behind long lists, and slots follow a new first id", async () => {
  const slots = Array.from({ length: 5000 }, (_, row) => ({ slot: row + 1, aircraftId: row + 11 }));
  const { id } = await api.importShow(await exported((await pair({ slots })).id, "json"), { firstId: 2 });
  expect((await api.getSlots(id)).slots[0]).toEqual({ slot: 2, aircraftId: 11 });
  await api.patchShow(id, { firstId: 100 });
  expect((await api.getSlots(id)).slots[0]).toEqual({ slot: 100, aircraftId: 11 });
});

test.each(["live", "a show's"])("two clients that add to the %s fences lose none", async (whose) => {
  const id = whose === "live" ? undefined : (await pair()).id;
  const patch = (change, options) =>
    id ? api.patchShowLimits(id, change, options) : api.patchLiveLimits(change, options);
  const { revision } = await api.getRevisedLimits(id);
  const both = await Promise.allSettled(["A", "B"].map((name) => patch({ fences: [fence(name)] }, { revision })));
  expect(both.map(({ reason }) => reason?.status ?? 200).sort()).toEqual([200, 412]);
  if (id) await expect(api.resetShowLimits(id, { revision })).rejects.toMatchObject({ status: 412 });
  await Promise.all(["C", "D", "E"].map((name) => api.changeFences((fences) => [...fences, fence(name)], id)));
  expect(await api.getRevisedLimits(id)).toMatchObject({ revision: revision + 4, limits: { fences: { length: 4 } } });
});

test("fences that were read before their show moved cannot be written back, which would leave them behind", async () => {
  const { id } = await pair({ fences: [{ ...fence("Mast"), movesWithShow: true }] });
  const { limits, revision } = await api.getRevisedLimits(id);
  await api.patchShow(id, { placement: { offsetCm: { x: 9000, y: 0, z: 0 }, bearingDeg: 0, origin: null } });
  await expect(api.patchShowLimits(id, { fences: limits.fences }, { revision })).rejects.toMatchObject({ status: 412 });
  await api.changeFences((fences) => [...fences, fence("Crowd")], id);
  expect((await api.checkShow(id)).counts.fence).toBe(1);
});

test("the bake of a flight that left its plan says so, and has the effects as they were flown", async () => {
  const { id } = await api.importShow(await exported(recording.id, "mcap"));
  const plan = await api.createShow({ name: "Elsewhere", tracks: [{ sections: [hover(1, 5000), hover(2, 5500)] }] });
  await api.addEffects({ params: { id: plan.id }, body: { droneId: 2, timeS: 0.25 } });
  await api.setRecordingPlan(id, { showId: plan.id, offsetS: 0 });
  await api.editKeys(plan.id, { moveS: 5 });
  await api.patchShow(plan.id, { firstId: 0 });
  const baked = await api.bakeShow(id);
  expect(await effectsOf(baked.id)).toEqual(["2@0.25"]);
  const { unchecked } = await api.checkShow(baked.id);
  expect(unchecked.map(({ code }) => code)).toContain("bakedAstray");
});

test.each(["skybrush-csv", "vviz"])("%s keeps its drones' ids, and says what it leaves out", async (format) => {
  const { id } = await api.createShow({ name: "Gaps", tracks: [{ sections: [hover(1, 0), hover(7, 500)] }] });
  const idsOf = async (options) =>
    (await api.getTracks((await api.importShow(await exported(id, format), options)).id)).tracks[0].droneIds;
  expect([await idsOf({}), await idsOf({ firstId: 0 })]).toEqual([
    [1, 7],
    [0, 1],
  ]);
  expect((await api.exportShow(id, format)).headers.get("swarmstage-left-out")).toContain("limits, fences, slots");
  const command = swarmstage([
    "export",
    id,
    "--format",
    format,
    "--out",
    join(stage.dataDir, format),
    "--url",
    stage.url,
  ]);
  expect(await command.exited).toBe(0);
  expect(command.output).toMatch(/leaves out: .*limits, fences, slots/);
});

test("while a recording grows, stations follow it without getting the library again", async () => {
  await api.play();
  const { id } = await api.startRecording({ source: "shown" });
  const station = await connect(stage.url);
  const socket = new WebSocket(`${stage.url.replace("http", "ws")}/api/v1/stream`);
  onTestFinished(() => {
    station.close();
    socket.close();
  });
  const cases = [];
  let hasStartTime = false;
  socket.on("message", (bytes) => {
    const { body } = fromBinary(StreamMessageSchema, bytes);
    cases.push(body.case);
    if (body.case === "shows") hasStartTime = !!body.value.shows.find((each) => each.id === id)?.startedAtMs;
  });
  let told;
  station.on("shows", ({ shows }) => (told = shows.find((each) => each.id === id)));
  // The first second of the file gives its start time, and with that the library is sent once more.
  await until("the library", () => told?.startedAt && hasStartTime && cases.includes("libraryProgress"));
  const [before, fromS] = [cases.length, told.durationS];
  await until("it to grow", () => told.durationS > fromS + 0.5);
  expect(cases.slice(before)).not.toContain("shows");
  const stopped = await api.stopRecording(id);
  await until("its end", () => !told.isRecording);
  expect(told).toEqual(stopped);
});

const effectsOf = async (id) =>
  (await api.getPyro({ params: { id } })).effects.map(({ droneId, timeS }) => `${droneId ?? "ground"}@${timeS}`);
const GROUND = { x: 0, y: 900, z: 0 };

test("pyro is edited apart from the flight, never over another's edit, and a refusal changes nothing", async () => {
  const { id, revision } = await pair();
  const params = { id };
  expect(await api.getPyro({ params })).toEqual({ revision: 0, effects: [] });
  const added = await api.addEffects({ params, body: { ids: "1-2", timeS: 5, description: "Gerb" }, revision: 0 });
  const refused = [
    [412, { droneId: 1, timeS: 1 }, 0],
    [409, { ids: "2-3", timeS: 1 }],
    [400, { timeS: 1 }],
    [400, { ids: "1", positionCm: GROUND, timeS: 1 }],
  ];
  for (const [status, body, revision] of refused) {
    await expect(api.addEffects({ params, body, revision })).rejects.toMatchObject({ status });
  }
  const [first, second] = added.effectIds.map((effectId) => ({ id, effectId }));
  await api.patchEffect({ params: first, body: { positionCm: GROUND, timeS: 9 } });
  const { undo } = await api.deleteEffect({ params: second });
  expect(await effectsOf(id)).toEqual(["ground@9"]);
  await expect(api.deleteEffect({ params: second })).rejects.toMatchObject({ status: 404 });
  await api.editPyro({ params, body: undo });
  expect(await effectsOf(id)).toEqual(["2@5", "ground@9"]);
  expect(await api.getShow(id)).toMatchObject({ revision, staging: { pyro: 4 } });
  const files = await readdir(join(stage.dataDir, "sequencer/shows", id));
  expect(files.filter((name) => name.includes("pyro"))).toEqual(["staging-pyro-4.json"]);
});

test("pyro follows retiming and its undoing, renumbering, a deleted drone and our exports", async () => {
  const { id } = await pair();
  const params = { id };
  await api.addEffects({ params, body: { ids: "1-2", timeS: 10 } });
  await api.addEffects({ params, body: { positionCm: GROUND, timeS: 20 } });
  await api.editKeys(id, { ids: "2", moveS: 1 });
  const { revision } = await api.editKeys(id, { scaleTime: 2 });
  expect(await effectsOf(id)).toEqual(["1@20", "2@22", "ground@40"]);
  await api.undoKeyEdit(id, { revision });
  await api.patchShow(id, { firstId: 11 });
  expect(await effectsOf(id)).toEqual(["11@10", "12@11", "ground@20"]);
  const copy = await api.importShow(await exported(id, "json"), { firstId: 0 });
  expect(await effectsOf(copy.id)).toEqual(["0@10", "1@11", "ground@20"]);
  const { staging } = await api.getShow(id);
  expect((await api.deleteSection({ showId: id, track: 0, droneId: 12 })).staging.pyro).toBeGreaterThan(staging.pyro);
  expect(await effectsOf(id)).toEqual(["11@10", "ground@20"]);
  expect(await effectsOf((await api.importShow(await exported(id, "vviz"))).id)).toEqual(["11@10"]);
});

test("a deleted drone's effects come back with it, and never with a new drone of its id", async () => {
  const { id } = await pair();
  const second = { showId: id, track: 0, droneId: 2 };
  await api.addEffects({ params: { id }, body: { ids: "1-2", timeS: 10 } });
  const { curves } = await api.getSection(second);
  await api.deleteSection(second);
  await api.addSection(id, 0, hover(2, 900));
  expect(await effectsOf(id)).toEqual(["1@10"]);
  expect(await effectsOf((await api.importShow(await exported(id, "vviz"))).id)).toEqual(["1@10"]);
  await api.deleteSection(second);
  await api.addSection(id, 0, { droneId: 2, curves });
  expect(await effectsOf(id)).toEqual(["1@10", "2@10"]);
});

test("each version has its file's effects, and those that were added stay", async () => {
  const fileWith = async (timeS) => {
    const { id } = await pair();
    await api.addEffects({ params: { id }, body: { droneId: 2, timeS } });
    return exported(id, "vviz");
  };
  const { id } = await api.importShow(await fileWith(1));
  await api.addEffects({ params: { id }, body: { droneId: 1, timeS: 30 } });
  await api.addVersion({ params: { id }, query: {}, file: await fileWith(2) });
  expect(await effectsOf(id)).toEqual(["2@2", "1@30"]);
  await api.patchShow(id, { firstId: 5 });
  await api.restoreVersion({ params: { id, version: 1 } });
  expect(await effectsOf(id)).toEqual(["6@1", "5@30"]);
});

test("a show keeps its director's rules and pins through an export and a new first id, and refuses a stale save", async () => {
  const { id } = await pair();
  expect([await api.getDirector(id), await api.getPins(id)]).toEqual([
    { revision: 0, rules: null },
    { revision: 0, pins: [] },
  ]);
  const shotSettings = { follow: { distanceM: 9 } };
  const director = await api.setDirector(id, { rules: { shotSettings } }, { revision: 0 });
  const pins = await api.setPins(id, { pins: [{ droneId: 2, hasTrail: true }] }, { revision: 0 });
  expect(director.rules).toMatchObject({ minimumStayS: 2, rules: { length: 8 }, shotSettings });
  await expect(api.setDirector(id, { rules: null }, { revision: 0 })).rejects.toMatchObject({ status: 412 });
  await expect(api.setDirector(id, { rules: { rules: [{ name: "a", shots: [{ shot: "selfie" }] }] } })).rejects.toThrow(
    /rules\[0].shots\[0].shot is "selfie". Use one of: cockpit/,
  );
  await expect(api.setPins(id, { pins: [{ droneId: 9 }] })).rejects.toThrow("Drone 9 is pinned, but the show lacks it");
  await expect(api.setPins(id, { pins: [{ droneId: 1 }, { droneId: 1 }] })).rejects.toThrow("one pin at most");

  const copy = await api.importShow(await exported(id, "json"), { firstId: 5 });
  expect((await api.getDirector(copy.id)).rules).toEqual(director.rules);
  expect((await api.getPins(copy.id)).pins).toEqual([{ ...pins.pins[0], droneId: 6 }]);
  await api.patchShow(id, { firstId: 100 });
  expect((await api.getPins(id)).pins).toMatchObject([{ droneId: 101, hasTrail: true }]);
  await expect(api.setPins(id, pins)).rejects.toMatchObject({ status: 412 });
  await api.setDirector(id, { rules: null });
  expect((await api.getDirector(id)).rules).toBeNull();
});
