import { fromBinary } from "@bufbuild/protobuf";
import { Document, WebIO } from "@gltf-transform/core";
import { connect } from "@nats-io/transport-node";
import { beforeEach, expect, onTestFinished, test } from "vitest";
import { Api } from "#client/index.ts";
import { SERVICE_NAMES } from "#contract/limits/service-defaults.ts";
import { columnOf } from "#core/drones/columns.ts";
import { useSender, useServices } from "#kit/fixtures.ts";
import { untilReady } from "#kit/stage.ts";
import { until } from "#kit/until.ts";
import { BackendFrameSchema, OfferSchema } from "#proto";

/** North at 4 m/s, 20 m up. */
const section = (droneId) => ({
  droneId,
  curves: {
    x: [0, 600].map((timeS) => ({ timeS, value: timeS * 400 })),
    y: [{ timeS: 0, value: droneId * 1000 }],
    z: [{ timeS: 0, value: 2000 }],
  },
});

const at = async (id) => (await api.getDrone(id)).positionCm;
const counted = (state, count) => until(state, async () => (await api.getSimulator()).drones[state] === count);

const { nats, programs, run } = await useServices();
for (const name of SERVICE_NAMES) run(name);
const [, url] = await programs["viewer-gateway"].printed(/Open (http\S+\d)\./);
await untilReady(url);
const api = new Api(url);
const sender = await useSender(await until("ingest", async () => (await api.getConfig()).udpPort));
sender.repeat(() => [49, 50, 51].map((id) => ({ id, at: [-id, -id * 5, 2] })), { rateHz: 20 });

beforeEach(async () => {
  if (programs.simulator.child.killed) run("simulator");
  await until("both backends", async () => (await api.getBackends()).backends.length === 2);
  await until("the simulator", () => api.getSimulator());
  await until("the sequencer", () => api.loadShow(null));
  for (const { id } of (await api.getBindings()).bindings) await api.unbind(id).catch(() => {});
  for (const { id } of (await api.getSimulator()).failures) await api.deleteFailure(id);
  await until("live drones", async () => (await at(51))?.z === 200);
});

test("it takes over with no jump, and a cut drone falls while its neighbour stays", async () => {
  // No other test flies it, so it has no velocity to hand on.
  const bind = (options) => api.bind({ backend: "simulator", droneIds: [49], options });
  await expect(bind({ colour: 1 })).rejects.toThrow(/colour/);
  const [before, neighbour] = [await at(49), await at(51)];
  const held = await bind({});
  await counted("flying", 1);
  expect(await at(49)).toEqual(before);
  await api.unbind(held.id);

  const cut = await bind({ failure: "motor-cut" });
  await counted("down", 1);
  expect((await at(49)).z).toBeLessThan(before.z / 5);
  expect(await at(51)).toEqual(neighbour);
  await api.unbind(cut.id);
  await until("its live data", async () => (await at(49))?.z === before.z);
});

test("a curved show in gusts, with a timed failure and a slot table, ends the very same at any rate", async () => {
  const swing = (values) => values.map((value, key) => ({ timeS: key * 0.6, value, interpolation: "smooth" }));
  const curved = (droneId) => ({
    droneId,
    curves: {
      x: swing([0, 60, -40, 50, 0]),
      y: swing([0, 30, 90, 20, 60].map((cm) => cm + droneId * 1000)),
      z: swing([200, 260, 220]),
    },
  });
  const { id: showId } = await api.createShow({ name: "Swing", tracks: [{ sections: [1, 2, 3].map(curved) }] });
  await api.setSlots(showId, [{ slot: 1, aircraftId: 21 }]);
  const listener = await connect({ servers: nats.url });
  onTestFinished(() => listener.close());
  let frame;
  listener.subscribe("swarmstage.backend.frame", {
    callback: (_, { data }) => (frame = fromBinary(BackendFrameSchema, data)),
  });
  await api.addFailure({ failure: "motor-cut", droneIds: [2], timeS: 0.777 });
  // It is due just before the last step, so it tells when the simulator has reached the end.
  await api.addFailure({ failure: "land", droneIds: [3], timeS: 2.385 });
  const untilEnded = (is) => until("the end", async () => (await api.getSimulator()).failures[1]?.hasHappened === is);
  const lastPoses = async () => {
    await untilEnded(true);
    await listener.flush();
    return [frame.ids, frame.positionsCm, frame.attitudesDeg].map((column) => [...column]);
  };

  await api.startRehearsal({ showId, conditions: { windMps: 5, gustMps: 4, gpsNoiseM: 0.05 } });
  await api.patchTransport({ rate: 3 });
  const first = await lastPoses();
  await until("aircraft 21 in slot 1", async () => Math.abs((await at(21))?.y - 1060) < 100);
  expect((await api.getBindings()).bindings[0].droneIds).toEqual([2, 3, 21]);
  await api.seek(0);
  await untilEnded(false);
  await api.patchTransport({ rate: 8 });
  await api.play();
  expect(await lastPoses()).toEqual(first);

  await api.endRehearsal();
  await api.patchSimulator({ windMps: 0, gustMps: 0, gpsNoiseM: 0 });
});

test("a drone that is handed back and taken again has the velocity that it last had", async () => {
  const listener = await connect({ servers: nats.url });
  onTestFinished(() => listener.close());
  let offer;
  listener.subscribe("swarmstage.backend.accept.simulator", {
    callback: (_, { data }) => (offer = fromBinary(OfferSchema, data)),
  });
  await listener.flush();
  // It is kept for half a second, which a loaded machine can miss.
  const speedCmPerS = await until("a velocity", async () => {
    const start = await at(51);
    const away = await api.bind({ backend: "simulator", droneIds: [51], options: { failure: "fly-away" } });
    await until("flight", async () => (await at(51))?.z > start.z + 60);
    await api.unbind(away.id);
    await api.unbind((await api.bind({ backend: "simulator", droneIds: [51] })).id);
    await listener.flush();
    return Math.hypot(...columnOf(Float32Array, offer.velocitiesCmPerS));
  });
  expect(speedCmPerS).toBeGreaterThan(50);
});

test("a drone lands on the venue's roof, and falls on when that is taken away", async () => {
  const file = new Document();
  const eastUpSouth = Float32Array.of(-300, 10, 100, 300, 10, 100, 0, 10, -500);
  const points = file.createAccessor().setType("VEC3").setArray(eastUpSouth).setBuffer(file.createBuffer());
  const mesh = file.createMesh().addPrimitive(file.createPrimitive().setAttribute("POSITION", points));
  file.createScene().addChild(file.createNode().setMesh(mesh));
  await until("control", () => api.getVenue());
  const { id: assetId } = await api.addAsset(await new WebIO().writeBinary(file), { kind: "model" });
  await api.patchVenue({ models: [{ name: "Roof", assetId }] });
  const { id: showId } = await api.createShow({ name: "One", tracks: [{ sections: [section(1)] }] });
  await api.addFailure({ failure: "motor-cut", droneIds: [1], timeS: 0 });
  await api.startRehearsal({ showId });
  await api.patchTransport({ rate: 4 });
  // Compiling Rapier in the models' thread takes seconds of processor time.
  await until("the fall", async () => (await api.getSimulator()).drones.down === 1, 50_000);
  await until("the roof", async () => Math.abs((await at(1))?.z - 1000) < 30);
  await api.patchVenue({ models: [] });
  await until("the ground", async () => (await at(1))?.z < 30);
  await api.endRehearsal();
}, 120_000);

test("a rehearsal follows the clock, and after End its show is loaded but sets no limits", async () => {
  const { id: showId } = await api.createShow({ name: "Pair", tracks: [{ sections: [1, 2].map(section) }] });
  const rehearsal = await api.startRehearsal({ showId, record: true });
  expect(await api.getRehearsal()).toEqual(rehearsal);
  expect(await api.getShow(rehearsal.recordingId)).toMatchObject({
    name: expect.stringMatching(/^SIMULATED Pair/),
    warnings: expect.arrayContaining([expect.stringContaining("SIMULATED")]),
  });
  await until("flight", async () => (await at(1))?.x > 200);
  const { timeS } = await api.pause();
  await until("the plan's place", async () => Math.abs((await at(1))?.x - timeS * 400) < 10);

  await api.addFailure({ failure: "motor-cut", droneIds: [2], timeS: 100.1 });
  for (let pass = 0; pass < 2; pass++) {
    await api.seek(100);
    await until("the seek", async () => (await at(2))?.x === 40_000);
    await counted("flying", 2);
    await api.play();
    await counted("failing", 1);
    await api.pause();
  }
  expect(await api.endRehearsal()).toEqual(rehearsal);
  expect((await api.getRehearsal()).showId).toBeNull();
  expect((await api.getShow(rehearsal.recordingId)).warnings.join()).toMatch(/SIMULATED/);
  expect(await api.getTransport()).toMatchObject({ showId, mode: "compare", state: "stopped" });
  const untilLimitsOf = (id) => until("the limits", async () => (await api.getSafety()).limitsShowId === id);
  await untilLimitsOf(null);
  await api.pause();
  await untilLimitsOf(showId);
});

async function crash(name) {
  await programs[name].stop("SIGKILL");
  run(name);
}

test.each([
  ["unloading", () => api.loadShow(null)],
  ["loading it to drive", ({ showId }) => api.loadShow(showId)],
  ["deleting its show", ({ showId }) => api.stop().then(() => api.deleteShow(showId))],
  ["releasing its binding", ({ bindingId }) => api.unbind(bindingId)],
  ["renumbering its show", ({ showId }) => api.patchShow(showId, { firstId: 70 })],
  ["End", () => api.endRehearsal()],
  ["a crash of state", () => crash("state")],
  ["a crash of the sequencer", () => crash("sequencer")],
  ["the loss of the simulator", () => programs.simulator.stop("SIGKILL")],
])("a rehearsal and its renamed recording end with %s", async (_cause, end) => {
  const { id: showId } = await api.createShow({ name: "Over live", tracks: [{ sections: [section(50)] }] });
  const rehearsal = await api.startRehearsal({ showId, record: true });
  await api.patchShow(rehearsal.recordingId, { name: "Renamed" });
  expect(await api.getRehearsal()).toEqual(rehearsal);
  await until("simulated flight", async () => (await at(50))?.z > 1000);
  await end(rehearsal);
  await until("no binding", async () => (await api.getBindings()).bindings.length === 0);
  await until("the recording's end", async () => !(await api.getShow(rehearsal.recordingId)).isRecording);
  await until("the live drone", async () => (await at(50))?.z < 1000);
  await until("the clock", async () => (await api.getTransport()).state === "stopped");
  expect((await api.getRehearsal()).showId).toBeNull();
});

test("what is baked or recorded from a rehearsal's recording is marked as simulated too", async () => {
  const { id: showId } = await api.createShow({ name: "One", tracks: [{ sections: [section(1)] }] });
  const { recordingId } = await api.startRehearsal({ showId, record: true });
  await until("flight", async () => (await at(1))?.x > 100);
  await api.endRehearsal();
  const simulated = { notes: expect.arrayContaining([expect.objectContaining({ code: "recordingHasSimulated" })]) };
  const baked = await api.bakeShow(recordingId);
  expect(baked).toMatchObject(simulated);

  await api.loadShow(baked.id);
  await api.pause();
  const { id } = await api.startRecording({ source: "shown" });
  expect(await api.stopRecording(id)).toMatchObject(simulated);
  await api.loadShow(null);
});
