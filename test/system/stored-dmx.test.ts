import { expect, onTestFinished, test } from "vitest";
import { sacn } from "#kit/dmx.ts";
import { useSender, useStage } from "#kit/fixtures.ts";
import { holdPort } from "#kit/udp.ts";
import { until } from "#kit/until.ts";

const stage = await useStage({ flags: ["--dmx-sacn-port", "0"] });
const { api } = stage;
const sender = await useSender(stage.udpPort);
sender.repeat(() => [{ id: 7, at: [0, 5, 0] }]);

const levelAt = async (id, timeS) =>
  (await api.getShowDmx({ params: { id }, query: { timeS } })).universes[0]?.levels[0];
const takeOf = async (id) => (await api.getDmxTake({ params: { id } })).take;
const warnsOfSilence = async () => (await api.getProblems()).problems.some(({ code }) => code === "dmxDeskSilent");

async function playFrom(timeS) {
  await api.seek(timeS);
  await api.play();
  await until("the clock", async () => (await api.getTransport()).timeS > timeS + 0.3);
  await api.pause();
}

test("a desk's DMX is kept by a recording and by a show's take, and drives the rig without the desk", async () => {
  const [{ socket }, { dmxSacnPort }] = [await holdPort(), await api.getConfig()];
  let level = 0;
  const desk = setInterval(() => socket.send(sacn(1, Array(16).fill(level)), dmxSacnPort, "127.0.0.1"), 25);
  onTestFinished(() => {
    clearInterval(desk);
    socket.close();
  });
  const setDesk = async (wanted) => {
    level = wanted;
    await until("the desk", async () => (await api.getRigState()).fixtures[0].intensity === wanted / 255);
  };
  await api.addFixtures({ body: { profile: "Plain PAR", universe: 1, address: 1 } });
  const z = [0, 600].map((timeS) => ({ timeS, value: 2000 }));
  const { id } = await api.createShow({ name: "Pitch", tracks: [{ sections: [{ droneId: 1, curves: { z } }] }] });
  const params = { id };
  await expect(api.startDmxCapture({ params })).rejects.toThrow(/Load “Pitch” first/);
  await api.loadShow(id);
  const recording = await api.startRecording({ name: "Flight" });
  await until("a frame", async () => (await api.getShow(recording.id)).droneCount > 0);
  await api.startDmxCapture({ params });
  await expect(api.deleteDmxTake({ params })).rejects.toMatchObject({ status: 409 });
  await setDesk(255);
  await playFrom(0);
  await setDesk(0);
  await playFrom(300);
  await api.saveDmxCapture({ params });
  const levelsOf = (showId) => Promise.all([0, 0.2, 200, 300.2].map((timeS) => levelAt(showId, timeS)));
  const expected = [255, 255, undefined, 0];
  expect(await levelsOf(id)).toEqual(expected);
  await api.seek(0.2);
  expect(await api.getRigState()).toMatchObject({ source: "desk", fixtures: [{ intensity: 0 }] });

  clearInterval(desk);
  const { durationS } = await api.stopRecording(recording.id);
  const baked = await api.bakeShow(recording.id);
  const timesS = Array.from({ length: Math.floor(durationS * 10) }, (_, step) => step / 10);
  const recorded = await Promise.all(timesS.map((timeS) => levelAt(recording.id, timeS)));
  const litS = timesS[recorded.indexOf(255) + 1];
  expect(await levelAt(baked.id, litS)).toBe(255);

  const copy = await api.createShow(await (await api.exportShow(id)).json());
  expect([await levelsOf(copy.id), await takeOf(copy.id)]).toEqual([expected, await takeOf(id)]);
  const file = await (await api.downloadDmxTake({ params })).blob();
  await expect(api.uploadDmxTake({ params, file: file.slice(0, -1) })).rejects.toMatchObject({ status: 400 });
  await expect(api.deleteDmxTake({ params, revision: 0 })).rejects.toMatchObject({ status: 412 });
  expect((await api.deleteDmxTake({ params })).take).toBeNull();
  await until("the warning", warnsOfSilence);
  await until("silence", async () => (await api.getRigState()).source === null);
  expect((await api.getRigState()).fixtures[0].intensity).toBeNull();
  await api.uploadDmxTake({ params, file });
  expect(await api.getRigState()).toMatchObject({ source: "dmxTake", fixtures: [{ intensity: 1 }] });
  expect(await levelsOf(id)).toEqual(expected);
  await api.deleteDmxTake({ params });
  const body = { recordingId: recording.id };
  await expect(api.copyDmxTake({ params: { id: copy.id }, body })).rejects.toThrow(/not a recording made while/);
  await api.copyDmxTake({ params, body });
  expect(await levelsOf(id)).toEqual(expected);

  await until("the take to end the warning", async () => !(await warnsOfSilence()));
  await api.clearRig();
  await api.loadShow(recording.id);
  await api.seek(litS, { overrideAircraft: true });
  expect(await api.getRigState()).toMatchObject({ source: "recording", fixtures: [{ intensity: 1 }] });
});

test("the demo is stored as a show whose take lights the demo's rig, which never replaces a site's own", async () => {
  const body = { drones: 10 };
  await api.addFixtures({ body: { profile: "Plain PAR", universe: 1, address: 1 } });
  await expect(api.addDemoRig({ body })).rejects.toMatchObject({ status: 409 });
  await expect(api.addDemoShow({ body: { drones: 2001 } })).rejects.toMatchObject({ status: 400 });
  const show = await api.addDemoShow({ body });
  expect(show).toMatchObject({ name: "Demo", droneCount: 10, staging: { pyro: 1, cameras: 1, dmxTake: 1 } });
  expect((await takeOf(show.id)).universes).toEqual([9999]);
  await api.clearRig();
  await api.addDemoRig({ body });
  const { universes } = await api.getShowDmx({ params: { id: show.id }, query: { timeS: 30 } });
  const [{ universe, address }] = (await api.getRig()).fixtures;
  // A head's fifth channel is its dimmer.
  expect(universes.find((one) => one.universe === universe)?.levels[address + 3]).toBeGreaterThan(0);
});
