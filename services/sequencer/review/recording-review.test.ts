import { randomUUID } from "node:crypto";
import { copyFile, readFile, stat, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { droneSeries, unusual } from "#contract/api/review-schemas.ts";
import { describeMessage } from "#contract/messages/catalog.ts";
import { seededRandom } from "#engines/demo/bench-show.ts";
import { pathMapOf } from "#engines/review/drone-page/path-map.ts";
import { incidentReportOf } from "#engines/review/incident/incident-report.ts";
import { checksumOfFile } from "#engines/safety/checksum.ts";
import { checkRecording } from "#engines/safety/recording/check-recording.ts";
import { openFileSet } from "#formats/files/open-file-set.ts";
import { importRecording } from "#formats/recording/import/import-recording.ts";
import { indexAt } from "#formats/recording/read-index.ts";
import { copyWithPlan } from "#formats/recording/setup/replace-plan.ts";
import { CORPUS_ONBOARD_LOGS, corpusPath, describeWithCorpus } from "#kit/corpus.ts";
import { useFolder } from "#kit/fixtures.ts";
import { beginFlight, FLIGHT_ANCHOR, FLIGHT_START_MS, healthOf } from "#kit/recorded-flights.ts";
import { GapCause } from "#proto";
import { gatherIncident } from "./gather-incident.ts";
import { RecordingReview } from "./recording-review.ts";

const FORMAT_1 = "test/fixtures/data-1/sequencer/recordings/0423e189-0149-4635-9129-3499b334beec.mcap";
const folder = await useFolder();

/** A row, 5 m apart: up from 2 s to 7 s, north at 2 m/s, and down from 33 s to 38 s. */
function planned(id, timeS) {
  const upM = Math.max(0, Math.min(10, 2 * (timeS - 2), 2 * (38 - timeS)));
  return [2 * Math.max(0, Math.min(timeS, 33) - 7), id * 5, upM];
}

function newOrder() {
  const path = join(folder, `${randomUUID()}.mcap`);
  return { path, indexPath: `${path}.index`, isRecording: false, edition: 0, limits: {} };
}

async function begin({ placeM = planned, sagV = () => 0, reasonsOf, ...flight } = {}) {
  const [order, random] = [newOrder(), seededRandom(1)];
  const aircraft = (ids, timeS) => {
    const batteryVoltageV = Float32Array.from(ids, (id) => 12.5 - timeS / 100 + random() / 10 - sagV(id, timeS));
    const health = healthOf(ids, (id) => reasonsOf?.(id, timeS) ?? []);
    return { snapshot: { ids, telemetry: { batteryVoltageV }, names: [[3, "Three"]] }, health };
  };
  const noisy = (id, timeS) => placeM(id, timeS)?.map((metres) => metres + (random() - 0.5) * 0.04);
  const plan = { durationS: 40, keyEveryS: 1, placeM: planned };
  return {
    order,
    ...(await beginFlight(order.path, { drones: 8, rateHz: 5, placeM: noisy, aircraft, plan, ...flight })),
  };
}

async function flown(flight, durationS = 40) {
  const { order, writer, flyTo } = await begin(flight);
  await flyTo(durationS);
  await writer.finish();
  return order;
}

const pageOf = async (order, id, span = {}) => droneSeries.parse(await new RecordingReview().series(order, id, span));
const unusualOf = async (order) => unusual.parse(await new RecordingReview().unusual(order, 100));
const between = ({ timesS, series }, name, fromS, toS) =>
  series[name].filter((_, at) => timesS[at] > fromS && timesS[at] < toS);
const codesOf = (messages) => messages.map(({ code }) => code);
const listed = ({ drones }) => drones.map(({ id, reasons }) => [id, ...codesOf(reasons)]);
const near = (value, digits = 0) => expect.closeTo(value, digits);

test("a healthy noisy fleet lists nobody, and each aircraft has its flight and its series", async () => {
  const order = await flown();
  expect(await unusualOf(order)).toMatchObject({ verdict: "nothingUnusual", drones: [], fleetWide: [], notJudged: [] });
  const page = await pageOf(order, 3, { fromS: 20, toS: 20 });
  expect(page).toMatchObject({
    ...{ name: "Three", timesS: [20], nearest: { distanceM: near(5) }, lastKnown: { timeS: 40, isAirborne: false } },
    series: {
      northM: [near(26)],
      upM: [near(10)],
      speedMps: [near(2)],
      planNorthM: [26],
      batteryV: [near(12.3)],
      gpsFix: [null],
    },
    fleet: { upM: { median: [near(10)] }, signalPercent: { low: [null] } },
  });
  const [{ flights }] = await new RecordingReview().flights(order);
  expect(flights).toMatchObject([
    { isTakeOffSeen: true, flightTimeS: near(36), dropouts: 0, worstDeviationM: near(0) },
  ]);
  expect(Date.parse(flights[0].landingAt) - FLIGHT_START_MS).toBeCloseTo(38_000, -3);
  await expect(pageOf(order, 99)).rejects.toMatchObject({ status: 404 });
});

test("troubles are ranked with their first sign, and a silent drone has no values", async () => {
  const order = await flown({
    placeM(id, timeS) {
      const [northM, eastM, upM] = planned(id, timeS);
      if ((id === 1 && timeS > 25) || (id === 5 && timeS > 10 && timeS < 13)) return undefined;
      return [northM, eastM, upM + (id === 8 && timeS === 20 ? 6 : 0)];
    },
    sagV: (id, timeS) => (id === 3 && timeS >= 12 ? 1.5 : 0),
    reasonsOf: (id, timeS) => (id === 3 && timeS >= 18 ? ["batteryLow"] : []),
  });
  const found = await unusualOf(order);
  expect(listed(found)).toEqual([
    [1, "lostInFlight"],
    [3, "voltageSagged", "reportedInFlight"],
    [8, "strayedFromPlan"],
    [5, "droppedOut"],
  ]);
  expect(found.drones[1].firstSign).toMatchObject({ kind: "sagged", timeS: near(12) });
  expect(describeMessage(found.drones[1].reasons[1], "zh")).toBe("飞行中：电量低。");

  const silent = await pageOf(order, 5);
  for (const name of ["upM", "speedMps", "batteryV", "deviationM"])
    expect(new Set(between(silent, name, 10.1, 13))).toEqual(new Set([null]));
  expect(Math.max(...between(silent, "speedMps", 13, 30))).toBeLessThan(2.3);
  const { lastKnown } = await pageOf(order, 1);
  expect(lastKnown).toMatchObject({
    timeS: 25,
    isAirborne: true,
    latitude: near(46.5 + 36 / 111_170, 5),
    altitudeM: near(510),
  });
  const { worst } = (await checkRecording(order.path)).comparison;
  const { deviationM } = worst.find(({ droneId }) => droneId === 8);
  expect(Math.max(...(await pageOf(order, 8)).series.deviationM)).toBeCloseTo(deviationM, 1);
});

test("a frozen position is a dropout, and never a hover", async () => {
  const order = newOrder();
  const placeM = (id, timeS) => planned(id, timeS > 15 && timeS < 19 ? 15 : timeS);
  const { writer, flyTo } = await beginFlight(order.path, { drones: 1, rateHz: 5, placeM });
  await flyTo(25);
  await writer.finish();
  expect(new Set(between(await pageOf(order, 1), "speedMps", 15, 19))).toEqual(new Set([null]));
  expect(listed(await unusualOf(order))).toEqual([[1, "droppedOut"]]);
});

test("a pass between two samples is found, and a slow reporter has no false gaps", async () => {
  const placeM = (id, timeS) => (id === 1 ? [8 * (timeS - 5.3), 0, 20] : [-8 * (timeS - 5.3), 1, 20]);
  const order = await flown({ drones: 2, rateHz: 1, placeM, plan: undefined, lagS: (id) => (id - 1) * 0.4 }, 10);
  const page = await pageOf(order, 1);
  expect(page.nearest).toMatchObject({ id: 2, timeS: near(5.3, 1), distanceM: near(1, 1) });
  expect([page.timesS.length, page.series.upM.includes(null)]).toEqual([11, false]);
  expect(Math.min(...page.series.nearestM.filter(Boolean))).toBeCloseTo(1, 1);
  expect(listed(await unusualOf(order)).map(([, code]) => code)).toEqual(["cameClose", "cameClose"]);
});

test("a blackout is one entry, beside a drone that came down early; a gap is nobody's fault", async () => {
  const placeM = (id, timeS) => {
    const [northM, eastM, upM] = planned(id, id === 2 ? Math.min(timeS, 9) : timeS);
    if (timeS > 20 && timeS < 24) return undefined;
    return [northM, eastM, id === 2 ? Math.max(0, Math.min(upM, 28 - 2 * timeS)) : upM];
  };
  const found = await unusualOf(await flown({ placeM }));
  expect(listed(found)).toEqual([[2, "landedOffPlan", "strayedFromPlan"]]);
  expect(found.fleetWide).toMatchObject([{ kind: "droppedOut", timeS: 20, droneCount: 7, droneIds: "1,3-8" }]);

  const { order, writer, flyTo } = await begin();
  await flyTo(20);
  const skipping = vi.spyOn(writer, "addFrame").mockResolvedValue();
  await flyTo(24);
  skipping.mockRestore();
  writer.markGap({ cause: GapCause.LOST_ON_BUS, frames: 20 });
  await flyTo(40);
  await writer.finish();
  const gapped = await unusualOf(order);
  expect([gapped.verdict, codesOf(gapped.notJudged)]).toEqual(["unknown", ["reviewHasGaps"]]);
  expect(new Set(between(await pageOf(order, 1), "upM", 20, 24))).toEqual(new Set([null]));
});

test("an index that followed the flight is the one that is built afterwards, also after a corrected clock", async () => {
  const { order, writer, setup, planRef, flyTo } = await begin({ placeM: (id, timeS) => planned(id, timeS - 2) });
  const [review, running] = [new RecordingReview(), { ...order, isRecording: true }];
  await flyTo(12);
  expect(await review.unusual(running, 9)).toMatchObject({ untilS: near(11.6), fleetWide: [{ kind: "strayed" }] });
  setup.addMark({ recordingS: 12.1, planS: 10.1, rate: 1, plan: planRef });
  await flyTo(30);
  expect(await review.unusual(running, 9)).toMatchObject({ isRecording: true, verdict: "nothingUnusual" });
  await flyTo(42);
  await writer.finish();
  expect(await review.series(order, 4, {})).toEqual(await pageOf({ ...order, indexPath: `${order.path}.again` }, 4));
});

test("an index is used again, but not if it is damaged or stale, and is not needed on disk", async () => {
  const order = await flown({}, 12);
  const page = await pageOf(order, 2);
  const review = Object.assign(new RecordingReview(), { onProgress: vi.fn() });
  expect(await review.series(order, 2, {})).toEqual(page);
  expect(review.onProgress).not.toHaveBeenCalled();
  const bytes = await readFile(order.indexPath);
  for (const at of [40, bytes.length >> 1, bytes.length - 30, bytes.length - 1]) {
    await writeFile(order.indexPath, Buffer.from(bytes).fill(bytes[at] ^ 0x55, at, at + 1));
    expect(await pageOf(order, 2)).toEqual(page);
  }
  expect(await pageOf({ ...order, indexPath: join(order.path, "not-a-folder") }, 2)).toEqual(page);
  expect((await unusualOf({ ...order, limits: { minDistanceM: 8 } })).fleetWide).toMatchObject([{ kind: "cameClose" }]);

  await review.update(order);
  await copyWithPlan(order.path, `${order.path}.new`, null);
  await copyFile(`${order.path}.new`, order.path);
  const { series, notes } = await review.series(order, 2, {});
  expect([new Set(series.deviationM), codesOf(notes)]).toEqual([new Set([null]), ["reviewHasNoPlan"]]);
});

test("a damaged chunk costs its own second, and is named", async () => {
  const order = await flown({}, 20);
  const [bytes, { chunks }] = [await readFile(order.path), await indexAt(order.path)];
  bytes[Number(chunks[10].chunkStartOffset + chunks[10].chunkLength) - 5] ^= 0xff;
  await writeFile(order.path, bytes);
  const page = await pageOf(order, 1);
  expect(between(page, "upM", 9.7, 11.1)).toEqual([near(10), null, near(10)]);
  expect(between(page, "upM", 11, 21)).not.toContain(null);
  const notJudged = [{ code: "reviewHasDamage", params: { fromS: 9.8, forS: 1.2 } }];
  expect(await unusualOf(order)).toMatchObject({ verdict: "unknown", notJudged });
});

test("thinning a long flight keeps a peak of one sample, and a gap", async () => {
  const isSilent = (timeS) => timeS > 100 && timeS < 102;
  const placeM = (_, timeS) => (isSilent(timeS) ? undefined : [timeS, 0, timeS === 303.3 ? 31 : 30]);
  const sagV = (_, timeS) => (timeS === 222.2 ? 5 : 0);
  const order = await flown({ drones: 1, rateHz: 10, placeM, sagV, plan: undefined }, 330);
  const page = await pageOf(order, 1);
  expect(page.timesS.length).toBeLessThan(3100);
  expect(Math.max(...page.series.upM)).toBeCloseTo(31, 1);
  expect(Math.min(...page.series.batteryV.filter(Boolean))).toBeLessThan(5.5);
  expect(new Set(between(page, "upM", 100, 102))).toEqual(new Set([null]));
  expect((await stat(order.indexPath)).size).toBeLessThan((await stat(order.path)).size / 2);
});

test("a released recording has unknown where it holds nothing", async () => {
  const order = { ...newOrder(), path: FORMAT_1 };
  const page = await pageOf(order, (await indexAt(FORMAT_1)).contents.ids[0]);
  expect(page.series.upM).toContainEqual(expect.any(Number));
  expect(new Set([...page.series.batteryV, ...page.series.deviationM])).toEqual(new Set([null]));
  expect(page.series.speedMps).not.toContain(0);
  expect(codesOf((await unusualOf(order)).notJudged)).toEqual(
    expect.arrayContaining(["reviewHasNoPlan", "noSampleTimes"]),
  );
});

test.each([1, 5, 20])("an anchor that is lowered at %i s changes no take-off and no landing", async (movedS) => {
  const placeM = (id, timeS) => planned(id, timeS).with(2, planned(id, timeS)[2] + (timeS >= movedS ? 10 : 0));
  const page = await pageOf(await flown({ placeM, isCut: (timeS) => timeS === movedS, plan: undefined }), 3);
  expect(page).toMatchObject({
    flights: [{ takeOffS: near(2), landingS: near(38) }],
    lastKnown: { isAirborne: false },
  });
});

test("a moved anchor is noted, and draws no leg in the path", async () => {
  const placeM = (id, timeS) => [timeS < 5 ? 0 : -111, id * 5, 10];
  const { order, writer, flyTo } = await begin({ placeM, isCut: (timeS) => timeS === 5, plan: undefined });
  await flyTo(5);
  writer.setup.setAnchor({ ...FLIGHT_ANCHOR, latitude: 46.501 });
  await flyTo(10);
  await writer.finish();
  const page = await pageOf(order, 3);
  expect(page.anchorMovesS).toEqual([near(5)]);
  expect(codesOf(page.notes)).toContain("reviewAnchorMoved");
  const norths = pathMapOf(page, "N")
    .lines.at(-1)
    .points.map(([, northM]) => northM);
  const legsM = norths
    .slice(1)
    .flatMap((to, at) => (to === null || norths[at] === null ? [] : Math.abs(to - norths[at])));
  expect(Math.max(...legsM)).toBeCloseTo(0, 0);
});

describeWithCorpus("the series of real onboard logs", () => {
  test.each(CORPUS_ONBOARD_LOGS)("%s climbs and drains as it was logged", async (name) => {
    const [expected, order] = [JSON.parse(await readFile(corpusPath(`${name}.expected.json`), "utf8")), newOrder()];
    const task = { outPath: order.path, name, createdAtMs: FLIGHT_START_MS, progress() {} };
    await importRecording(await openFileSet([corpusPath(name)]), "onboard", task);
    const page = await pageOf(order, expected.systemId);
    const places = [expected.pos, expected.global, expected.gps].find((list) => list?.length > 0);
    const clockS = (record) => (record.TimeUS ?? record.timestamp) / 1e6 || (record.T ?? record.TimeMS) / 1000;
    const timeS = (record) => clockS(record) - clockS(places[0]);
    const around = (series, record, withinS) => between(page, series, timeS(record) - withinS, timeS(record) + withinS);
    const altitudeM = (place) => place.Alt ?? place.alt / (Math.abs(place.lat) > 90 ? 1000 : 1);
    if (name.startsWith("dataflash")) expect(page.series.upM[0]).toEqual(near(0));
    for (const place of places) {
      const climbM = altitudeM(place) - altitudeM(places[0]);
      const errorsM = around("upM", place, 0.25).map((upM) => Math.abs(upM - page.series.upM[0] - climbM));
      // A receiver drifts before the take-off, from which heights count.
      expect(Math.min(...errorsM)).toBeLessThan(expected.pos || expected.global ? 0.2 : 1);
    }
    for (const battery of expected.battery.filter((record) => timeS(record) >= 0)) {
      const volts = battery.voltage_v ?? battery.Volt / (expected.batteryMessage === "CURR" ? 100 : 1);
      expect(around("batteryV", battery, 0.6)).toContainEqual(near(volts, 1));
    }
  });
});

test("an incident report names its recording, keeps notes as text, and says what is not known", async () => {
  const order = await flown({ sagV: (id, timeS) => (id === 3 && timeS > 20 ? 1.5 : 0) });
  const reportOf = async (request, of = order) => {
    const recording = { id: "the-id", name: "<夜>", isSimulated: false };
    const asked = { ids: "3", notes: "", language: "en", recording, ...request };
    return incidentReportOf(await gatherIncident(new RecordingReview(), of, asked));
  };
  const page = await reportOf({ toS: 10, notes: "<script>\r\n=1" });
  const facts = ["the-id", await checksumOfFile(order.path), "2027-01-15 08:00:10", "46.5000000, 7.5000000, 500 m"];
  const texts = ["sagged to", "began outside the span", "holds no sign-off", "for: Charge, GPS fix, Signal."];
  for (const text of [...facts, ...texts, "&#60;script&#62;</p>"]) expect(page).toContain(text);
  expect(page).not.toMatch(/<script|<夜|NaN|Infinity|undefined/);

  const chinese = (await reportOf({ ids: "2", language: "zh" })).replace(/<(style|code)>.*?<\/\1>|<[^>]*>/gs, " ");
  expect(new Set(chinese.match(/[A-Za-z]{4,}/g))).toEqual(new Set(["Swarmstage", "Plan"]));

  await expect(reportOf({ ids: "1-26" })).rejects.toThrow("1 to 25 drones");
  await expect(reportOf({ ids: "99" })).rejects.toThrow("not in this recording");
  for (const span of [{ fromS: 50 }, { fromS: 9, toS: 3 }])
    await expect(reportOf(span)).rejects.toThrow("ends after it begins");

  const released = newOrder();
  await copyFile(FORMAT_1, released.path);
  const [id] = (await indexAt(released.path)).contents.ids;
  expect(await reportOf({ ids: `${id}` }, released)).toContain("holds no modes, messages or commands");
});

test("an aircraft is not given the flight of a playback that took its id", async () => {
  const aircraft = (ids, timeS) => ({ snapshot: { ids: timeS < 1 ? ids : ids.slice(1), telemetry: {} } });
  const fleet = await new RecordingReview().flights(await flown({ drones: 2, aircraft }, 10));
  expect(fleet.map(({ flights }) => flights.length)).toEqual([0, 1]);
});
