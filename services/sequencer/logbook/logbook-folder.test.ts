import { appendFile, mkdtemp, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { expect, test } from "vitest";
import { useFolder } from "#kit/fixtures.ts";
import { LogbookFolder } from "./logbook-folder.ts";

const root = await useFolder();
const DAY_S = 86_400;

function aircraft(id, { name = null, takeOffS = 30, flightTimeS = 600, drained = 40, ...more } = {}) {
  const flight = {
    ...{ takeOffS, flightTimeS, isTakeOffSeen: true, landingS: takeOffS + flightTimeS },
    ...{ batteryAtStart: { percent: 100, voltageV: null }, batteryAtEnd: { percent: 100 - drained, voltageV: null } },
    ...{ worstDeviationM: null, meanDeviationM: null, dropouts: 0, faultCodes: [], ...more },
  };
  return { id, name, isSimulated: false, knowsDropouts: true, knowsFaults: false, flights: [flight] };
}

async function newLogbook() {
  const path = await mkdtemp(join(root, "logbook-"));
  const folder = new LogbookFolder(path);
  const enter = (recordingId, startS, fleet, isImportedLog = false) => {
    const startedAtMs = startS === null ? null : 1.8e12 + startS * 1000;
    folder.enter({ recordingId, stamp: "1", startedAtMs, durationS: 1300, isImportedLog }, fleet);
  };
  const listed = async () => (await folder.aircraft([])).map((one) => `${one.key} ${one.flights} ${one.flightTimeS}`);
  return { path, folder, enter, listed };
}

test("a flight counts once, whichever recordings and logs hold it or its parts", async () => {
  const { folder, enter, listed } = await newLogbook();
  enter("automatic", 0, [aircraft(7, { name: "net:7" })]);
  enter("manual", 100, [aircraft(7, { name: "net:7", takeOffS: 0, flightTimeS: 530, isTakeOffSeen: false })]);
  enter("log", 27, [aircraft(7, { name: "cards/drone-7", takeOffS: 0, flightTimeS: 598 })], true);
  enter("before", DAY_S, [aircraft(7, { name: "net:7", flightTimeS: 200, landingS: null })]);
  enter("after", DAY_S + 250, [aircraft(7, { name: "net:7", takeOffS: 0, flightTimeS: 380, isTakeOffSeen: false })]);
  for (const id of ["undated", "copy"]) enter(id, null, [aircraft(8)]);
  expect(await listed()).toEqual(["name:net:7 2 1200", "id:8 1 600"]);
  expect(await folder.flightsOf("name:net:7", new Set(["log", "manual"]))).toMatchObject([
    { isWhole: true, recordings: [] },
    { drainPercentPerMin: 4, drainVPerMin: null, faults: null, recordings: [{ id: "log" }, { id: "manual" }] },
  ]);
});

test("a name outlasts its id, the next flight is another, and the order of entry does not matter", async () => {
  const { enter, listed } = await newLogbook();
  enter("second", DAY_S, [aircraft(2, { name: "A" }), aircraft(1, { name: "B" })]);
  enter("third", DAY_S + 598, [aircraft(2, { name: "A" })]);
  enter("fourth", 2 * DAY_S, [{ ...aircraft(2), isSimulated: true }]);
  expect(await listed()).toEqual(["name:B 1 600", "name:A 2 1200", "simulated-id:2 1 600"]);
  enter("first", 0, [aircraft(1, { name: "A" })]);
  enter("third", DAY_S + 598, [aircraft(2, { name: "A", flightTimeS: 100 })]);
  expect(await listed()).toEqual(["name:B 1 600", "name:A 3 1300", "simulated-id:2 1 600"]);
});

test("outliers come first, and say why", async () => {
  const { folder, enter } = await newLogbook();
  const odd = { 3: { drained: 70 }, 5: { worstDeviationM: 9 }, 6: { dropouts: 1 }, 7: { drained: 44 } };
  const fleet = [1, 2, 3, 4, 5, 6, 7].map((id) => aircraft(id, { worstDeviationM: 0.5, ...odd[id] }));
  enter("night", 0, fleet);
  const rows = await folder.aircraft(undefined);
  expect(rows.map(({ id, outliers }) => [id, ...outliers.map(({ code }) => code)].join(" ")).join()).toBe(
    "5 outlierDeviation,6 outlierDropouts,3 outlierDrain,1,2,4,7",
  );
  expect(rows[2]).toMatchObject({ isGrounded: null, outliers: [{ params: { value: 7, fleet: 4 } }] });
});

test("an entry that cannot be written counts and is written later, and a damaged one is named", async () => {
  const { path, folder, enter, listed } = await newLogbook();
  await rm(path, { recursive: true });
  await writeFile(path, "");
  for (const id of [1, 2]) enter(`r${id}`, id * DAY_S, [aircraft(id)]);
  await expect(folder.save()).rejects.toThrow();
  expect(await listed()).toHaveLength(2);
  await rm(path);
  await folder.save();
  await appendFile(join(path, "r2.jsonl"), "[");
  const reopened = new LogbookFolder(path);
  expect([...(await reopened.open()).damaged.keys()]).toEqual(["r2"]);
  expect(await reopened.aircraft([])).toMatchObject([{ id: 1, flights: 1 }]);
});
