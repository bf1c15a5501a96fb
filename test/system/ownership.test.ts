import { create, fromBinary, toBinary } from "@bufbuild/protobuf";
import { connect as connectToNats } from "@nats-io/transport-node";
import { connect } from "swarmstage/client";
import { afterEach, beforeEach, expect, onTestFinished, test } from "vitest";
import { closeAfterAll, useSender, useStage } from "#kit/fixtures.ts";
import { localPosition } from "#kit/mavlink.ts";
import { Program } from "#kit/program.ts";
import { metric } from "#kit/stage.ts";
import { until } from "#kit/until.ts";
import { BackendFrameSchema, OfferSchema } from "#proto";

const startExample = () => new Program(process.execPath, ["dist/examples/rising-backend.js", stage.nats.url]);
const hasBackend = async (name) => (await api.getBackends()).backends.some((backend) => backend.name === name);
const owners = async () => (await api.getDrones({ ids: "1-3" })).drones.map(({ owner }) => owner).join();
const problem = async (code) => (await api.getProblems()).problems.find((found) => found.code === code);
const statusOf = async (id) => (await api.getBindings()).bindings.find((binding) => binding.id === id)?.status;

const stage = await useStage({ bus: "nats", flags: ["--heartbeat-timeout", "30"] });
const { api } = stage;
const example = closeAfterAll({ program: startExample() }, () => example.program.stop());
const sender = await useSender(stage.udpPort);

beforeEach(async () => {
  await api.clearDrones();
  sender.repeat(() => [1, 2, 3].map((id) => ({ id, at: [id, 0, 10], color: [255, 0, 0, 255] })));
  await until(
    "the drones and backends",
    async () => (await owners()) === "live,live,live" && (await hasBackend("rising")),
  );
});
afterEach(async () => {
  for (const { id } of (await api.getBindings()).bindings) await api.unbind(id);
});

test("the example backend drives its drones from where they were, and they return to live data at once", async () => {
  const station = await connect(stage.url);
  onTestFinished(() => station.close());
  const binding = await api.bind({ backend: "rising", droneIds: [2, 1] });
  expect(binding).toMatchObject({ backend: "rising", droneIds: [1, 2], status: "bound", error: null });
  await until("the climb", () => station.frame?.positionsCm[2] > 1020);
  expect(station.frame.feeds.map(({ mode }) => mode)).toEqual(["live", "simulated"]);
  expect((await api.getDrones()).drones).toMatchObject([
    { owner: "rising", positionCm: { x: 100 }, led: { r: 0, g: 255 } },
    { owner: "rising", positionCm: { x: 200 } },
    { owner: "live", positionCm: { z: 1000 } },
  ]);

  expect((await api.unbind(binding.id)).status).toBe("unbound");
  expect(await api.getDrone(1)).toMatchObject({ owner: "live", positionCm: { z: 1000 }, led: { r: 255 } });
  await expect(api.unbind(binding.id)).rejects.toMatchObject({ status: 404 });
});

test("a backend is handed each drone's velocity", async () => {
  const nats = await connectToNats({ servers: stage.nats.url });
  onTestFinished(() => nats.close());
  const offers = nats.subscribe("swarmstage.backend.accept.rising", { max: 1 });
  await nats.flush();
  const startMs = performance.now();
  sender.repeat(() => [{ id: 1, at: [0, (performance.now() - startMs) / 200, 10] }]);
  await until("some flight", async () => (await api.getDrone(1)).positionCm?.y > 500);
  await api.bind({ backend: "rising", droneIds: [1] });
  for await (const { data } of offers) {
    const [north, east, up] = new Float32Array(new Uint8Array(fromBinary(OfferSchema, data).velocitiesCmPerS).buffer);
    expect([north, Math.sign(east), up]).toEqual([0, 1, 0]);
  }
});

test("a refusal changes no owner, and is a problem until the next success", async () => {
  const refusal = (backend, droneIds) => api.bind({ backend, droneIds }).catch((error) => error.details);
  expect(await refusal("nobody", [1])).toMatchObject({ status: 409, bindingStatus: "backendMissing" });
  expect(await refusal("rising", [1, 900])).toMatchObject({
    bindingStatus: "rejected",
    detail: expect.stringMatching(/position is known/),
  });
  expect([await owners(), (await api.getBindings()).bindings]).toEqual(["live,live,live", []]);
  expect((await problem("bindingFailed")).severity).toBe("warning");
  await api.bind({ backend: "rising", droneIds: [1] });
  expect(await problem("bindingFailed")).toBeUndefined();
});

test("of requests that race for a drone, exactly one wins", async () => {
  const results = await Promise.allSettled([
    api.bind({ backend: "rising", droneIds: [1, 2] }),
    api.bind({ backend: "sequencer", droneIds: [2, 3] }),
  ]);
  expect(results.map(({ status }) => status).sort()).toEqual(["fulfilled", "rejected"]);
  expect(["rising,rising,live", "live,sequencer,sequencer"]).toContain(await owners());
});

test("frames for drones that a backend does not own are ignored and counted", async () => {
  const nats = await connectToNats({ servers: stage.nats.url });
  const ignored = async () => metric(await stage.metrics("state"), "swarmstage_backend_updates_ignored_total");
  await api.bind({ backend: "sequencer", droneIds: [3] });
  const before = await ignored();
  const frame = { backend: "rising", ids: Uint8Array.of(2, 0, 3, 0), positionsCm: new Uint8Array(24) };
  nats.publish("swarmstage.backend.frame", toBinary(BackendFrameSchema, create(BackendFrameSchema, frame)));
  await nats.drain();
  await until("the count", async () => (await ignored()) >= before + 2);
  expect((await api.getDrone(3)).positionCm).toEqual({ x: 300, y: 0, z: 1000 });
});

test("a real aircraft is hidden only on confirmation, and one that turns up later is drawn beside its stand-in", async () => {
  const station = await connect(stage.url);
  onTestFinished(() => station.close());
  let roster;
  station.on("roster", (latest) => {
    roster = latest;
  });
  await api.bind({ backend: "sequencer", droneIds: [8] });
  await sender.raw(
    Buffer.concat([8, 9].map((system) => localPosition({ system, northM: system, eastM: 0, downM: 0 }))),
  );
  expect((await until("the problem", () => problem("aircraftHidden"))).droneIds).toEqual([8]);
  await until("the roster", () => roster?.shadowedIds.length);
  expect([roster.shadowedIds[0], roster.shadowedPositionsCm[0]]).toEqual([8, 800]);

  const request = { backend: "sequencer", droneIds: [9] };
  await expect(api.bind(request)).rejects.toMatchObject({ details: { bindingStatus: "rejected", reason: "aircraft" } });
  await api.bind({ ...request, overrideAircraft: true });
  expect((await problem("aircraftHidden")).droneIds).toEqual([8]);
});

test("a drone that is bound to the sequencer before it is seen is held where it first appears", async () => {
  await api.bind({ backend: "sequencer", droneIds: [70] });
  sender.repeat(() => [{ id: 70, at: [0, 0, 7] }]);
  await until("its place", async () => (await api.getDrone(70)).positionCm?.z === 700);
  expect((await api.getDrone(70)).owner).toBe("sequencer");
});

test("a killed backend's drones return, and it has them again when it does", async () => {
  const { id } = await api.bind({ backend: "rising", droneIds: [1] });
  await example.program.stop("SIGKILL");
  await until("the binding to lapse", async () => (await statusOf(id)) === "backendMissing");
  expect([await owners(), await hasBackend("rising")]).toEqual(["live,live,live", false]);
  example.program = startExample();
  await until("the binding", async () => (await statusOf(id)) === "bound");
});

test("bindings are restored after state is killed", async () => {
  const { id } = await api.bind({ backend: "sequencer", droneIds: [1, 3] });
  const { instance } = (await api.getServices()).services.find(({ name }) => name === "state");
  process.kill(Number(instance.split("-").at(-1)), "SIGKILL");
  await until("a new state", async () =>
    (await api.getServices()).services.some((s) => s.name === "state" && s.instance !== instance),
  );
  await until(
    "the binding",
    async () => (await statusOf(id)) === "bound" && (await owners()) === "sequencer,live,sequencer",
  );
});
