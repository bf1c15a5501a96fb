import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { fromBinary } from "@bufbuild/protobuf";
import { showTimeAt } from "swarmstage/client";
import { afterEach, expect, onTestFinished, test } from "vitest";
import { WebSocket } from "ws";
import { FrameDecoder } from "#contract/stream/frame-decoder.ts";
import { useSender, useStage, useStation } from "#kit/fixtures.ts";
import { metric } from "#kit/stage.ts";
import { until } from "#kit/until.ts";
import { StreamMessageSchema } from "#proto";

/** Drones 1 to 3 fly north at 8 m/s, 10 m apart and 20 m up. */
const section = (droneId) => ({
  droneId,
  curves: {
    x: [
      { timeS: 0, value: 0 },
      { timeS: 600, value: 480_000 },
    ],
    y: [{ timeS: 0, value: droneId * 1000 }],
    z: [{ timeS: 0, value: 2000 }],
  },
});

const heard = {};
const problem = async (code) => (await station.getProblems()).problems.find((found) => found.code === code);
const streamUrl = (layers) => `${stage.url.replace("http", "ws")}/api/v1/stream?layers=${layers}`;
/** Sends each drone so many metres above its plan. */
const fly = (aboveM, options) =>
  sender.repeat(() => {
    const northM = 8 * showTimeAt(heard.transport, station.now());
    return Object.entries(aboveM).map(([id, metres]) => ({ id: Number(id), at: [northM, id * 10, 20 + metres] }));
  }, options);

const stage = await useStage();
const station = await useStation(stage.url, { layers: ["ghosts"] });
for (const name of ["transport", "plan", "comparison"]) station.on(name, (value) => (heard[name] = value));
const sender = await useSender(stage.udpPort);
const showId = (
  await station.createShow({ name: "North", tracks: [{ name: "Main", sections: [1, 2, 3].map(section) }] })
).id;
await until("the clock", () => heard.transport);

afterEach(async () => {
  sender.pause();
  await station.loadShow(null);
  await station.patchComparison({ maxDeviationM: 2 });
  await until("the comparison to end", () => heard.comparison?.showId === null && !heard.plan?.count);
  await until("an empty stage", async () => (await station.clearDrones()).cleared === 0);
});

test("a show that drives is on the plan layer, but is no ghost and is not compared", async () => {
  const socket = new WebSocket(streamUrl("plan"));
  onTestFinished(() => socket.terminate());
  const decoder = new FrameDecoder();
  socket.on("message", (bytes) => {
    const { body, timeMs } = fromBinary(StreamMessageSchema, bytes);
    if (body.case === "plan") decoder.decode(body.value, timeMs);
  });
  await station.loadShow(showId);
  await station.play();
  await until("the plan to move", () => decoder.frame.positionsCm[0] > 100);
  expect([...decoder.frame.positionsCm.subarray(1, 3)]).toEqual([1000, 2000]);
  expect(heard.plan?.count ?? 0).toBe(0);
  expect(await station.getComparison()).toMatchObject({ showId: null, compared: 0, maxDeviationM: 2 });
  await station.stop();
  await until("an empty plan", () => decoder.frame.count === 0);
});

test("compare binds nothing, measures known offsets, and raises and clears its problems", async () => {
  await station.loadShow(showId, "compare");
  await station.play();
  fly({ 1: 0, 2: 5, 9: 0 });
  await until("both problems", async () => (await problem("offPlan")) && problem("plannedMissing"));
  expect((await station.getBindings()).bindings).toEqual([]);
  expect(await problem("offPlan")).toMatchObject({ droneIds: [2], params: { worstId: "2" } });
  expect(await problem("plannedMissing")).toMatchObject({ droneIds: [3] });
  await station.acknowledgeProblem("offPlan");
  await until("the acknowledgement", async () => (await problem("offPlan"))?.acknowledged);

  // A busy machine delays some packets, and delay reads as deviation.
  const comparison = await until("a punctual frame", async () => {
    const found = await station.getComparison();
    return found.drones[1]?.deviationM < 0.3 && found;
  });
  expect(comparison).toMatchObject({ showId, compared: 2, overCount: 1, missingIds: [3], unplannedIds: [9] });
  expect(comparison.drones[0]).toEqual({ id: 2, deviationM: expect.closeTo(5, 1) });
  expect((await station.getComparison({ limit: 1 })).drones).toMatchObject([{ id: 2 }]);
  expect((await station.getComparison({ limit: 0 })).drones).toEqual([]);
  expect(await station.getComparison({ ids: [1] })).toMatchObject({ drones: [{ id: 1 }], missingIds: [] });
  expect(metric(await stage.metrics("safety"), 'swarmstage_plan_drones{status="missing"}')).toBe(1);
  expect([heard.plan.count, [...heard.comparison.ids]]).toEqual([3, [1, 2]]);

  // At this rate a position is up to 4 m behind the plan of the present.
  fly({ 1: 0, 2: 0, 3: 0 }, { rateHz: 2 });
  await until("both to clear", async () => !(await problem("offPlan")) && !(await problem("plannedMissing")));

  await station.stop();
  await until("the comparison to end", () => heard.comparison.showId === null && heard.plan.count === 0);
});

test("a recording is compared with its plan, and its slow reporters do not trail", async () => {
  await station.loadShow(showId, "compare");
  await station.play();
  await until("the clock", () => heard.transport.state === "playing");
  fly({ 1: 0, 2: 0, 3: 0 }, { rateHz: 2 });
  await until("the drones", () => station.frame?.count === 3);
  const { id: recordingId } = await station.startRecording({ name: "Flight" });
  await until("three reports", async () => (await station.getShow(recordingId)).durationS > 1.2);
  await station.stopRecording(recordingId);
  await station.loadShow(recordingId);
  await station.patchTransport({ loop: { startS: 0, endS: 1.2 } });
  await station.play();
  // Late in the gap between two reports, which is metres along the path.
  let seen = { northCm: Number.NaN, sinceMs: 0 };
  await until("an old position on plan", async () => {
    const [northCm] = station.frame.positionsCm;
    if (northCm !== seen.northCm) seen = { northCm, sinceMs: station.now() };
    const isOld = station.now() - seen.sinceMs > 300;
    const { compared, meanDeviationM } = await station.getComparison();
    return isOld && compared === 3 && meanDeviationM < 1 && station.frame.positionsCm[0] === northCm;
  });
  await station.stop();
});

test("the threshold is stored, and a bad one is refused", async () => {
  expect(await station.patchComparison({ maxDeviationM: 0.5 })).toMatchObject({ maxDeviationM: 0.5 });
  await expect(station.patchComparison({ maxDeviationM: 0 })).rejects.toThrow(/maxDeviationM.*from 0.01/);
  const stored = JSON.parse(await readFile(join(stage.dataDir, "safety", "comparison.json"), "utf8"));
  expect(stored.value).toEqual({ maxDeviationM: 0.5 });
});

test("an unknown layer is refused with the list of layers", async () => {
  const [, response] = await once(new WebSocket(streamUrl("plan,trails")), "unexpected-response");
  expect(await json(response)).toMatchObject({ status: 400, detail: expect.stringMatching(/"trails".*plan, ghosts/) });
});
