import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { afterEach, expect, onTestFinished, test } from "vitest";
import { connect } from "#client/index.ts";
import { keysFrom } from "#kit/curves.ts";
import { useSender, useStage } from "#kit/fixtures.ts";
import { localPosition } from "#kit/mavlink.ts";
import { metric } from "#kit/stage.ts";
import { until } from "#kit/until.ts";

const tooClose = async () => (await api.getProblems()).problems.find(({ code }) => code === "dronesTooClose");
const inRow = (count) => Array.from({ length: count }, (_, id) => ({ id, at: [id * 1.8, 0, 10] }));

const stage = await useStage({ flags: ["--heartbeat-timeout", "30"] });
const { api } = stage;
const sender = await useSender(stage.udpPort);
await until("safety", () => api.getSafety());

afterEach(async () => {
  sender.pause();
  for (const { id } of (await api.getBindings()).bindings) await api.unbind(id);
  await api.patchLiveLimits({ preset: "outdoor" });
  await until("an empty stage", async () => (await api.clearDrones()).cleared === 0);
  await until("no alarm", async () => !(await tooClose()) && (await api.getSafety()).violations.length === 0);
});

test("a close pair is a problem, which stays acknowledged until another drone joins it", async () => {
  await expect(api.acknowledgeProblem("dronesTooClose")).rejects.toMatchObject({ status: 404 });
  const { id } = await api.startRecording({ name: "Close" });
  sender.repeat(() => inRow(2));
  expect(await until("the problem", tooClose)).toMatchObject({ droneIds: [0, 1], acknowledged: false });
  expect(await api.getSafety()).toMatchObject({
    ...{ checkedDrones: 2, closestM: 1.8, offenderIds: [0, 1] },
    violations: [{ kind: "distance", droneIds: [0, 1], value: 1.8, limit: 3, isHidden: false }],
  });
  expect(metric(await stage.metrics("safety"), 'swarmstage_safety_violations{kind="distance"}')).toBe(1);
  await api.acknowledgeProblem("dronesTooClose");
  await until("the acknowledgement", async () => (await tooClose())?.acknowledged);
  sender.repeat(() => inRow(3));
  await until("the alarm again", async () => (await tooClose())?.acknowledged === false);

  sender.repeat(() => inRow(3).map(({ id }) => ({ id, at: [id * 9, 0, 10] })));
  const recorded = async (kind) => (await api.getEvents({ params: { id }, query: { kind } })).events;
  const isCleared = ({ code, params }) => code === "dronesTooClose" && params.change === "cleared";
  await until("the recording to have its end", async () => (await recorded("problem")).some(isCleared));
  await api.stopRecording(id);
  const { entries } = await api.getAudit();
  const { actor } = entries.find(({ action, status }) => action.includes("acknowledge") && status < 300);
  expect(await recorded("acknowledgement")).toMatchObject([{ code: "dronesTooClose", params: { actor } }]);
});

test("the problems of other services are acknowledged too, and the log says which", async () => {
  const find = async (wanted: string) => (await api.getProblems()).problems.find(({ code }) => code === wanted);
  onTestFinished(async () => void (await api.patchConfig({ expectedIds: "", enableInput: true })));
  await api.patchConfig({ expectedIds: "7", enableInput: false });
  for (const code of ["dronesMissing", "inputOff"]) {
    expect(await until(code, () => find(code))).toMatchObject({ acknowledged: false });
    await api.acknowledgeProblem(code);
    await until("the acknowledgement", async () => (await find(code))?.acknowledged);
  }
  await until("the log", async () => JSON.stringify(await api.getAudit()).includes("Input is off, so nothing"));
  await api.patchConfig({ expectedIds: "7-8" });
  await until("the alarm again", async () => (await find("dronesMissing"))?.acknowledged === false);
});

test("a seek and a change of rate are no alarm, and a near miss in playback is one", async () => {
  const station = await connect(stage.url);
  onTestFinished(() => station.close());
  const violations = [];
  station.on("safety", (safety) => violations.push(...(safety?.violations ?? [])));
  const leg = (droneId, fromCm, y) => ({
    droneId,
    curves: { x: keysFrom([0, fromCm], [20, -fromCm]), y: keysFrom([0, y]), z: keysFrom([0, 1800]) },
  });
  const sections = [leg(20, -8000, 9000), leg(21, 8000, 9080)];
  await api.loadShow((await api.createShow({ name: "Crossing", tracks: [{ sections }] })).id);
  await api.play();
  await until("flight", async () => (await api.getTransport()).timeS > 0.4);
  await api.seek(6);
  await api.patchTransport({ rate: 4 });
  await until("the near miss", () => violations.some(({ droneIds, value }) => droneIds[0] === 20 && value === 0.8));
  await api.loadShow(null);
  expect(violations.filter(({ kind }) => kind !== "distance")).toEqual([]);
});

test("limits are checked, stored and applied", async () => {
  await expect(api.patchLiveLimits({ minDistanceM: -1 })).rejects.toThrow(/minDistanceM/);
  const station = await connect(stage.url);
  onTestFinished(() => station.close());
  let told;
  station.on("limits", (limits) => (told = limits));
  sender.repeat(() => inRow(2));
  await until("the problem", tooClose);
  const limits = await api.patchLiveLimits({ preset: "indoor", maxAltitudeM: 20 });
  expect(limits).toMatchObject({ minDistanceM: 0.5, maxAltitudeM: 20 });
  expect(
    JSON.parse(await readFile(join(stage.dataDir, "safety", "limits.json"), "utf8")).value.sites.first,
  ).toMatchObject(limits);
  await until("the station to be told", () => told?.maxAltitudeM === 20);
  await until("the problem to clear", async () => !(await tooClose()));
});

test("real aircraft are checked while a backend hides them", async () => {
  const report = (gapM) =>
    sender.raw(
      Buffer.concat([8, 9].map((system, i) => localPosition({ system, northM: i * gapM, eastM: 50, downM: -5 }))),
    );
  await report(5);
  await until("the aircraft", async () => (await api.getDrone(9)).positionCm);
  await api.bind({ backend: "sequencer", droneIds: [8, 9], overrideAircraft: true });
  const violation = await until("the violation", async () => {
    await report(0.3);
    return (await api.getSafety()).violations.find(({ kind, droneIds }) => kind === "distance" && droneIds[0] === 8);
  });
  expect(violation).toMatchObject({ droneIds: [8, 9], value: 0.3, isHidden: true });
});
