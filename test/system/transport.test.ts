import { rm } from "node:fs/promises";
import { join } from "node:path";
import { fromBinary } from "@bufbuild/protobuf";
import { connect as connectToNats } from "@nats-io/transport-node";
import { isStale } from "swarmstage/client";
import { afterEach, beforeEach, expect, onTestFinished, test } from "vitest";
import { useSender, useStage, useStation } from "#kit/fixtures.ts";
import { localPosition } from "#kit/mavlink.ts";
import { until } from "#kit/until.ts";
import { PlanSchema } from "#proto";

/** Drones 1 and 2 climb at a metre a second. */
const climb = (droneId) => ({
  droneId,
  curves: {
    z: [
      { timeS: 0, value: 0 },
      { timeS: 600, value: 60_000 },
    ],
  },
});
const SHOW = {
  name: "Climb",
  cues: [{ timeS: 90, name: "high" }],
  tracks: [{ name: "Main", sections: [1, 2].map(climb) }],
};

const owners = async () => (await station.getDrones({ ids: "1-3" })).drones.map(({ owner }) => owner).join();
const heightIs = (heightCm) => until(`${heightCm} cm`, () => station.frame.positionsCm[2] === heightCm);
const fly = () => sender.repeat(() => [1, 2, 3].map((id) => ({ id, at: [id, 0, -5] })));

async function kill(service) {
  const find = async () =>
    (await station.getServices()).services.filter(({ name, ready }) => name === service && ready);
  const { instance } = (await find()).at(-1);
  process.kill(Number(instance.split("-").at(-1)), "SIGKILL");
  await until(`a new ${service}`, async () => (await find()).some((found) => found.instance !== instance));
}

const stage = await useStage({ bus: "nats", flags: ["--demo", "--demo-drones", "9", "--heartbeat-timeout", "2"] });
const station = await useStation(stage.url);
const sender = await useSender(stage.udpPort);
const showId = (await station.createShow(SHOW)).id;
await until("the demo", () => station.frame?.count === 9);

beforeEach(() => station.loadShow(showId));
afterEach(async () => {
  sender.pause();
  await station.stop();
  await until("an empty stage", async () => (await station.clearDrones()).cleared === 0);
});

test("loading a show ends the demo, and leaves the clock stopped at 0", async () => {
  await until("the demo to end", () => station.frame.count === 0);
  expect(await station.getTransport()).toMatchObject({
    showId,
    mode: "drive",
    state: "stopped",
    timeS: 0,
    rate: 1,
    loop: null,
  });
});

test("paused drones do not time out", async () => {
  await station.seek(3);
  await heightIs(300);
  const { timeMs } = station.frame;
  await until("more than the time-out", () => station.frame.timeMs > timeMs + 2500);
  expect([station.frame.count, station.frame.feeds.map(({ mode }) => mode)]).toEqual([2, ["playback"]]);
  expect(isStale(station.frame.feeds[0], station.frame.timeMs)).toBe(false);
});

test("playing overrides live data for the show's drones only, and stopping brings it back at once", async () => {
  fly();
  await heightIs(-500);
  expect((await station.play()).state).toBe("playing");
  expect(await owners()).toBe("sequencer,sequencer,live");
  await until("the climb", () => station.frame.positionsCm[2] > 20);
  expect(station.frame.positionsCm[8]).toBe(-500);
  await expect(station.deleteShow(showId)).rejects.toMatchObject({ status: 409 });

  await station.stop();
  expect((await station.getDrones()).drones.map(({ owner, positionCm }) => [owner, positionCm.z])).toEqual(
    Array(3).fill(["live", -500]),
  );
  expect((await station.getBindings()).bindings).toEqual([]);
});

test("a seek is a cut to exactly what playing up to that time gave; steps and cues move the clock", async () => {
  await station.patchTransport({ rate: 8 });
  await station.play();
  await until("some flight", () => station.frame.positionsCm[2] > 200);
  const { timeS } = await station.pause();
  await heightIs(Math.round(Math.fround(timeS * 100)));

  const cuts = [];
  onTestFinished(station.on("frame", ({ cut, positionsCm }) => cut && cuts.push(positionsCm[2])));
  expect(await station.goToCue("high")).toMatchObject({ state: "paused", timeS: 90 });
  await until("the cut", () => cuts.includes(9000));
  expect((await station.step(-3)).timeS).toBeCloseTo(89.9, 9);
  await station.seek(timeS);
  await heightIs(Math.round(Math.fround(timeS * 100)));
});

test("an edit shows at once, and a new section's drone joins the binding", async () => {
  const { id } = await station.createShow(SHOW);
  await station.loadShow(id);
  await station.seek(1);
  await station.patchSection({ showId: id, track: 0, droneId: 1 }, { curves: { z: [{ timeS: 0, value: 777 }] } });
  await heightIs(777);
  await station.addSection(id, 0, climb(3));
  await until("the third drone", async () => (await owners()) === "sequencer,sequencer,sequencer");
  expect((await station.getBindings()).bindings).toHaveLength(1);
});

test("compare mode binds nothing and publishes the plan, with velocities", async () => {
  const nats = await connectToNats({ servers: stage.nats.url });
  onTestFinished(() => nats.close());
  const plans = [];
  nats.subscribe("swarmstage.sequencer.plan", { callback: (_, { data }) => plans.push(fromBinary(PlanSchema, data)) });
  await station.loadShow(showId, "compare");
  await station.play();
  const plan = await until("the plan", () => plans.find(({ timeS }) => timeS > 0.3));
  const floats = (bytes) => new Float32Array(new Uint8Array(bytes).buffer);
  expect(floats(plan.positionsCm)[2]).toBeCloseTo(plan.timeS * 100, 2);
  expect(floats(plan.velocitiesCmPerS)[2]).toBeCloseTo(100, 0);
  expect((await station.getBindings()).bindings).toEqual([]);
});

test("a show whose drone is taken does not play, and releasing a show's binding stops it", async () => {
  const { id } = await station.bind({ backend: "sequencer", droneIds: [2] });
  await expect(station.play()).rejects.toMatchObject({ status: 409, details: { bindingStatus: "rejected" } });
  expect((await station.getTransport()).state).toBe("stopped");
  await station.unbind(id);

  await station.play();
  await station.unbind((await station.getBindings()).bindings[0].id);
  await until("the stop", async () => (await station.getTransport()).state === "stopped");
});

test("a real aircraft is not hidden without a confirmation", async () => {
  await until("the refusal", async () => {
    await station.stop();
    await sender.raw(localPosition({ system: 2, northM: 0, eastM: 0, downM: 0 }));
    return (await station.play().catch((error) => error.details)).reason === "aircraft";
  });
  const { id } = await station.createShow(SHOW);
  await station.loadShow(id);
  expect((await station.play({ overrideAircraft: true })).state).toBe("playing");

  // The confirmation does not reach an aircraft that an edit adds, and the show goes on without it.
  const report = () => sender.raw(localPosition({ system: 40, northM: 0, eastM: 0, downM: 0 }));
  await until("another aircraft", () => report().then(() => station.getDrone(40)));
  await station.addSection(id, 0, climb(40));
  const isRefusal = ({ code, droneIds }) => code === "bindingFailed" && droneIds[0] === 40;
  await until("the problem", async () =>
    report().then(async () => (await station.getProblems()).problems.some(isRefusal)),
  );
  expect([(await station.getDrone(40)).owner, (await station.getTransport()).state]).toEqual(["live", "playing"]);
});

test.each([
  [() => station.patchTransport({ rate: 9 }), 400, /rate is 9.*0.1 to 8/],
  [() => station.patchTransport({ loop: { startS: 5, endS: 2 } }), 400, /loop is 5 to 2/],
  [() => station.seek(-1), 400, /timeS is -1/],
  [() => station.goToCue("low"), 404, /no cue "low".*"high"/],
  [() => station.loadShow("nothing"), 404, /no show "nothing"/],
  [() => station.loadShow(null).then(() => station.play()), 409, /No show is loaded/],
])("bad command %# is refused with its cause", async (command, status, message) => {
  await expect(command()).rejects.toMatchObject({ status, message: expect.stringMatching(message) });
});

test.for(["stored", "lost"])("a show plays on through a restart of state, with its binding %s", async (binding) => {
  fly();
  await station.play();
  if (binding === "lost") await rm(join(stage.dataDir, "state/bindings.json"));
  await kill("state");
  await until("the binding", async () => (await owners()) === "sequencer,sequencer,live");
  expect((await station.getTransport()).state).toBe("playing");
});
