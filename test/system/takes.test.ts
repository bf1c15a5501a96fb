import { beforeEach, expect, test } from "vitest";
import { keysFrom } from "#kit/curves.ts";
import { useSender, useStage } from "#kit/fixtures.ts";
import { until } from "#kit/until.ts";

const OLD = keysFrom([0, -1], [0.2, -1], [500, -1], [1000, -1]);

const onlyShowId = async () => (await stage.api.getShows()).shows[0].id;
const heights = async (droneId = 1) =>
  (await stage.api.getSection({ showId: await onlyShowId(), track: 0, droneId })).curves.z;
const oldTimesS = async () => (await heights()).filter(({ value }) => value === -1).map(({ timeS }) => timeS);
const playsPast = (timeS) => until(`${timeS} s`, async () => (await stage.api.getTransport()).timeS > timeS);

const stage = await useStage();
const sender = await useSender(stage.udpPort);
sender.repeat(() => [1, 2].map((id) => ({ id, at: [0, 0, 7], color: [10, 20, 30, 255] })));

beforeEach(async () => {
  await stage.api.loadShow(null);
  for (const { id } of (await stage.api.getShows()).shows) await stage.api.deleteShow(id);
  await until("the drones", async () => (await stage.api.getDrones()).drones.length === 2);
  const sections = [1, 2].map((droneId) => ({ droneId, isRecording: droneId === 1, curves: { z: OLD } }));
  const showId = (await stage.api.createShow({ name: "Take", tracks: [{ name: "Main", sections }] })).id;
  await stage.api.loadShow(showId);
});

test("a recording section stays live, and its keys are stored while the clock still runs", async () => {
  const showId = await onlyShowId();
  const { revision } = await stage.api.getShow(showId);
  await stage.api.play();
  expect((await stage.api.getDrones()).drones.map(({ owner }) => owner)).toEqual(["live", "sequencer"]);
  await until("keys", async () => (await heights()).some(({ timeS, value }) => timeS > 1 && value === 700));
  expect((await stage.api.getTransport()).state).toBe("playing");
  expect(await heights(2)).toEqual(OLD);

  // Takes are nobody's edits, so the revision from before them is good once.
  await stage.api.patchSection({ showId, track: 0, droneId: 1 }, { isRecording: false }, { revision });
  await expect(stage.api.patchShow(showId, { name: "Late" }, { revision })).rejects.toMatchObject({ status: 412 });
  const takenS = (await heights()).findLast(({ value }) => value === 700).timeS;
  const [drone] = (await stage.api.sampleShow(showId, takenS)).drones;
  expect(drone).toMatchObject({ positionCm: { z: 700 }, led: { r: 10, g: 20, b: 30 } });
});

test("time that a seek skips keeps its keys", async () => {
  await stage.api.play();
  await playsPast(0.5);
  await stage.api.seek(999.5);
  await playsPast(1001);
  await stage.api.pause();
  await until("the old last key to go", async () => !(await oldTimesS()).includes(1000));
  expect(await oldTimesS()).toContain(500);
});

test("each round of a loop is a pass, from the loop's very start", async () => {
  await stage.api.patchTransport({ loop: { startS: 500, endS: 500.5 } });
  await stage.api.seek(500.3);
  await stage.api.play();
  await until("the key at the start to go", async () => !(await oldTimesS()).includes(500));
  expect(await oldTimesS()).toEqual([0, 0.2, 1000]);
});

test("shutting down stores the pass under way", async () => {
  await stage.api.play();
  await playsPast(1);
  await stage.restart();
  expect((await heights()).some(({ value }) => value === 700)).toBe(true);
});
