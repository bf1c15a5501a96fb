import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { localPosition } from "../kit/mavlink.ts";
import { Sender } from "../kit/sender.ts";
import { metric, startStage } from "../kit/stage.ts";
import { until } from "../kit/until.ts";

let stage;
let api;
let sender;
const tooClose = async () => (await api.getProblems()).problems.find(({ code }) => code === "dronesTooClose");
const inRow = (count) => Array.from({ length: count }, (_, id) => ({ id, at: [id * 1.8, 0, 10] }));

beforeAll(async () => {
  stage = await startStage({ flags: ["--heartbeat-timeout", "30"] });
  api = stage.api;
  sender = await Sender.open(stage.udpPort);
  await until("safety", () => api.getSafety());
});
afterAll(async () => {
  sender.close();
  await stage.stop();
});

test("a close pair is a problem, which stays acknowledged until another drone joins it", async () => {
  await expect(api.acknowledgeProblem("dronesTooClose")).rejects.toMatchObject({ status: 404 });
  sender.repeat(() => inRow(2));
  expect(await until("the problem", tooClose)).toMatchObject({ droneIds: [0, 1], acknowledged: false });
  expect(await api.getSafety()).toMatchObject({
    ...{ checkedDrones: 2, closestM: 1.8, offenderIds: [0, 1] },
    violations: [{ kind: "distance", droneIds: [0, 1], value: 1.8, limit: 3, isHidden: false }],
  });
  expect(metric(await stage.metrics("safety"), 'swarmstage_safety_violations{kind="distance"}')).toBe(1);
  await api.acknowledgeProblem("dronesTooClose");
  await until("the acknowledgement", async () => (await tooClose()).acknowledged);
  sender.repeat(() => inRow(3));
  await until("the alarm again", async () => (await tooClose()).acknowledged === false);
});

test("limits are checked, stored and applied", async () => {
  await expect(api.patchLiveLimits({ minDistanceM: -1 })).rejects.toThrow(/minDistanceM/);
  const limits = await api.patchLiveLimits({ preset: "indoor", maxAltitudeM: 20 });
  expect(limits).toMatchObject({ minDistanceM: 0.5, maxAltitudeM: 20 });
  expect(JSON.parse(await readFile(join(stage.dataDir, "safety", "limits.json"), "utf8")).value).toEqual(limits);
  await until("the problem to clear", async () => !(await tooClose()));
});

test("real aircraft are checked while a backend hides them", async () => {
  sender.pause();
  const report = (gapM) =>
    sender.raw(
      Buffer.concat([8, 9].map((system, i) => localPosition({ system, northM: i * gapM, eastM: 50, downM: -5 }))),
    );
  await report(5);
  await until("the aircraft", async () => (await api.getDrone(9)).positionCm);
  await api.bind({ backend: "sequencer", droneIds: [8, 9], overrideAircraft: true });
  const violation = await until("the violation", async () => {
    await report(0.3);
    return (await api.getSafety()).violations.find(({ kind }) => kind === "distance");
  });
  expect(violation).toMatchObject({ droneIds: [8, 9], value: 0.3, isHidden: true });
});
