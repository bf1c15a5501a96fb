import { beforeEach, expect, onTestFinished, test } from "vitest";
import { useSender, useStage, useStation } from "#kit/fixtures.ts";
import { localPosition, skybrushStatus } from "#kit/mavlink.ts";
import { Sender } from "#kit/sender.ts";
import { until } from "#kit/until.ts";

/** Slots 1 to 3 stand 2 m apart, and climb at a metre a second. */
const climb = (droneId) => ({
  droneId,
  curves: {
    x: [{ timeS: 0, value: droneId * 200 }],
    z: [
      { timeS: 0, value: 0 },
      { timeS: 600, value: 60_000 },
    ],
  },
});
const SHOW = { name: "Climb", tracks: [{ name: "Main", sections: [1, 2, 3].map(climb) }] };
const table = (...aircraftIds) => aircraftIds.map((aircraftId, row) => ({ slot: row + 1, aircraftId }));

const planIs = (ids) => until(`a plan of ${ids}`, () => plan.ids.join() === ids.join());

const stage = await useStage();
const station = await useStation(stage.url, { layers: ["plan"] });
const plan = { ids: [], positionsCm: [] };
station.on("plan", ({ ids, positionsCm, count }) => {
  Object.assign(plan, { ids: [...ids.subarray(0, count)], positionsCm: [...positionsCm.subarray(0, count * 3)] });
});
const sender = await useSender(stage.udpPort);
const showId = (await station.createShow(SHOW)).id;
// In another order, and each nearer to its neighbour's slot.
sender.repeat(() => [13, 11, 12].map((id, row) => ({ id, at: [row * 2 + 3.4, 0, 0] })));

beforeEach(async () => {
  await station.setSlots(showId, []);
  await station.loadShow(null);
  await station.loadShow(showId, "compare");
  await station.clearDrones();
  await until("the drones", async () => (await station.getDroneIds()).ids.length === 3);
});

test("the plan carries the aircraft's ids, and follows the table however that is filled", async () => {
  await station.pause();
  await planIs([1, 2, 3]);
  expect(await station.setSlots(showId, table(3))).toEqual({
    slots: table(3),
    warnings: [expect.stringMatching(/: 3\.$/)],
    notes: [expect.objectContaining({ code: "slotsTakenByOthers", params: { slots: [3] } })],
  });
  await planIs([2, 3]);
  expect((await station.importSlots(showId, Buffer.from("slot;aircraft\n2;8\n1;9\n"))).slots).toEqual(table(9, 8));
  await planIs([3, 8, 9]);
  expect(await station.fillSlotsByPosition(showId)).toEqual({
    slots: table(13, 11, 12),
    warnings: [expect.stringContaining("1.4 m north")],
    notes: [expect.objectContaining({ code: "dronesOffsetFromSlots" })],
  });
  await planIs([11, 12, 13]);
  expect(plan.positionsCm).toEqual([400, 0, 0, 600, 0, 0, 200, 0, 0]);

  await expect(station.setSlots(showId, table(5, 5))).rejects.toMatchObject({
    status: 400,
    message: expect.stringContaining("slots[1]"),
  });
  await expect(station.fillSlotsByPosition(showId, { maxDistanceM: 0.1 })).rejects.toMatchObject({ status: 409 });
  expect((await station.getSlots(showId)).slots).toEqual(table(13, 11, 12));
});

test("a show with a GPS origin is fitted to the fleet, once its direction is chosen", async () => {
  const anchor = { latitude: 47, longitude: 8, altitudeM: 400 };
  await station.setAnchor(anchor);
  const origin = { ...anchor, latitude: 47.001 };
  const { id } = await station.createShow(SHOW);
  const { placement } = await station.patchShow(id, { placement: { origin, bearingDeg: 70 } });
  const params = { id };

  const { details } = await station.fitToFleet({ params }).catch((error) => error);
  expect(details).toMatchObject({ status: 409, code: "fitIsAmbiguous", field: "choice" });
  const candidates = details.params.candidates.map((candidate) => candidate.params);
  expect(candidates.map(({ bearingDeg }) => bearingDeg).sort()).toEqual([0, 180]);
  const { choice } = candidates.find(({ bearingDeg }) => bearingDeg === 180);
  const preview = await station.previewFleetFit({ params, query: { choice } });
  await expect(station.fitToFleet({ params, body: { choice: "north" } })).rejects.toMatchObject({ status: 400 });
  await expect(station.fitToFleet({ params, body: { choice: "90,0,0" } })).rejects.toMatchObject({ status: 409 });
  expect((await station.getShow(id)).placement).toEqual(placement);
  expect((await station.getSlots(id)).slots).toEqual([]);

  expect(await station.fitToFleet({ params, body: { choice } })).toEqual(preview);
  expect(preview).toMatchObject({ placement: { origin, bearingDeg: 180 }, unmatchedSlots: [], unmatchedIds: [] });
  expect((await station.getSlots(id)).slots).toEqual(table(12, 11, 13));
  await station.loadShow(id, "compare");
  await station.pause();
  const northsCm = () => plan.positionsCm.filter((_, at) => at % 3 === 0).map(Math.round);
  await until("the plan on the fleet", () => northsCm().join() === "540,740,340");
});

test("a recording keeps the plan that it flew, through a change of the table and a crash", async () => {
  await station.setSlots(showId, table(13, 11, 12));
  await station.seek(100);
  await station.play();
  const { id } = await station.startRecording({ name: "Flight" });
  const { offsetS } = await until("its plan", async () => {
    const kept = await station.getRecordingPlan(id);
    return kept.showId === showId && kept;
  });
  expect(offsetS).toBeGreaterThanOrEqual(100);
  expect(offsetS).toBeLessThanOrEqual((await station.getTransport()).timeS);
  await until("a second on disk", async () => (await station.getShow(id)).durationS > 0.5);
  await stage.restart({ signal: "SIGKILL" });
  await until("the sequencer", () => station.stopRecording(id));

  await station.setSlots(showId, table(21, 22, 23));
  expect(await station.loadShow(id)).toMatchObject({ planShowId: showId });
  await station.seek(0.5);
  await until("the plan of that moment", () => Math.abs(plan.positionsCm[2] - (offsetS + 0.5) * 100) <= 1);
  expect(plan.ids).toEqual([11, 12, 13]);

  expect(await station.setRecordingPlan(id, { showId, offsetS: 7 })).toEqual({ showId, offsetS: 7 });
  await planIs([21, 22, 23]);
  expect(plan.positionsCm[2]).toBe(750);
  await expect(station.setRecordingPlan(id, { showId: "none" })).rejects.toMatchObject({ status: 404 });
  await expect(station.getRecordingPlan(showId)).rejects.toMatchObject({ status: 409 });
  await station.setRecordingPlan(id, { showId: null });
  expect(await station.getTransport()).not.toHaveProperty("planShowId");
});

test("the clock follows the fleet from its countdown, takes a nudge, and yields to a pause", async () => {
  const radio = await Sender.open(stage.udpPort);
  let startMs = Date.now() + 60_000;
  const fleetS = () => (Date.now() - startMs) / 1000;
  const report = (system) => [
    localPosition({ system, northM: system, eastM: 0, downM: 0 }),
    skybrushStatus({ system, rgb: [0, 0, 0], showClockS: system === 31 ? 400 : Math.trunc(fleetS()) }),
  ];
  const timer = setInterval(() => radio.raw(Buffer.concat([31, 32, 33].flatMap(report))), 40);
  onTestFinished(() => {
    clearInterval(timer);
    radio.close();
  });
  const isAheadBy = (offsetS) =>
    until(
      `the fleet's time + ${offsetS}`,
      async () => Math.abs((await station.getTransport()).timeS - fleetS() - offsetS) < 0.1,
    );

  await expect(station.patchTransport({ follow: "fleet", rate: 2 })).rejects.toMatchObject({ status: 400 });
  await station.patchTransport({ follow: "fleet", followOffsetS: 2 });
  await until("a lock", async () => (await station.getTransport()).following?.status === "locked");
  expect(await station.play()).toMatchObject({ state: "paused", timeS: 0 });
  startMs = Date.now() - 20_000;
  await isAheadBy(2);
  expect((await station.nudge(-3)).following).toEqual({ source: "fleet", offsetS: -1, status: "locked" });
  await isAheadBy(-1);

  const paused = await station.pause();
  expect(paused).not.toHaveProperty("following");
  expect((await station.nudge(-0.1)).timeS).toBeCloseTo(paused.timeS - 0.1, 6);
});
