import { mkdtemp, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { memoryFileSet } from "#formats/files/open-file-set.ts";
import { looksLikeGpsLog } from "#formats/gps-logs/looks-like-gps-log.ts";
import { recognise } from "#formats/import/detect-format.ts";
import { CORPUS_ONBOARD_LOGS, corpusPath, describeWithCorpus } from "#kit/corpus.ts";
import { dataFlashBin, dataFlashRecords, dataFlashText, ulog } from "#kit/onboard-logs.ts";
import { durationSOf } from "../format.ts";
import { FlightFile } from "../review/flight-file.ts";
import { FlightReader } from "../review/flight-reader.ts";
import { listEvents } from "../review/read-events.ts";
import { importRecording } from "./import-recording.ts";

const START_MS = Date.UTC(2025, 5, 1, 20);
const flight = (systemId, { afterS = 0, eastDeg = systemId * 1e-4, ...rest } = {}) => ({
  ...{ systemId, durationS: 5, startUnixMs: START_MS + afterS * 1000 },
  ...{ path: (timeS) => [47, 8 + eastDeg, 400 + timeS], ...rest },
});
const bin = (systemId, changes?) => dataFlashBin(dataFlashRecords(flight(systemId, changes)));

async function imported(files, firstId?) {
  const folder = await mkdtemp(join(tmpdir(), "swarmstage-"));
  onTestFinished(() => rm(folder, { recursive: true }));
  const outPath = join(folder, "out.mcap");
  const fileSet = await memoryFileSet(files);
  expect(await recognise(fileSet)).toBe("onboard");
  await importRecording(fileSet, "onboard", { outPath, name: "Logs", createdAtMs: 1e12, firstId, progress() {} });
  const file = await FlightFile.open(outPath);
  onTestFinished(() => file.close());
  const { contents } = file.index;
  return {
    ...{ contents, ids: [...contents.ids], reader: new FlightReader(file), durationS: durationSOf(file.index) },
    events: (await listEvents(file, {})).events,
    warnings: contents.warnings.map(({ detail }) => detail).join("\n"),
    omissions: Object.fromEntries(contents.omissions.map(({ code, params }) => [code, params.names])),
  };
}

test("a fleet's logs are merged by GPS time, whatever their formats and boot clocks", async () => {
  const { ids, reader, contents, omissions, events, durationS } = await imported({
    "a/1.BIN": bin(3, { afterS: 2.037, startBootMs: 5000 }),
    "b/2.log": dataFlashText(dataFlashRecords(flight(5))),
    "c/3.ulg": ulog(flight(9, { afterS: 1 })),
  });
  expect([ids, contents.startedAtMs, omissions]).toEqual([[3, 5, 9], START_MS, {}]);
  expect(durationS).toBeCloseTo(7.037, 3);
  const moment = await reader.at(3.05);
  expect([...moment.positionsCm].filter((_, at) => at % 3 === 2)).toEqual([100, 300, 200]);
  expect([...moment.sampledAtS]).toEqual([3.037, 3, 3].map((timeS) => expect.closeTo(timeS, 3)));
  expect([...moment.poses().colors.subarray(4, 8)]).toEqual([255, 3, 0, 255]);
  expect([...moment.aircraft.column("armed")]).toEqual([1, 1, 1]);
  expect(moment.aircraft.column("batteryVoltageV")[1]).toBeCloseTo(15.997, 3);
  expect(events).toContainEqual(expect.objectContaining({ timeS: 1, detail: "Strong wind", droneIds: [9] }));
});

test("every position of a fleet that shares frames is kept", async () => {
  const logs = Array.from({ length: 60 }, (_, at) => [`${at}.bin`, bin(at + 1, { afterS: at * 0.007, durationS: 1 })]);
  const { reader } = await imported(Object.fromEntries(logs));
  const seen = new Set();
  for await (const { ids, sampledAtS } of reader.frames())
    for (const [row, id] of ids.entries()) seen.add(`${id} ${sampledAtS[row].toFixed(3)}`);
  expect(seen.size).toBe(60 * 11);
});

test("copies and stray files change nothing", async () => {
  const { ids, omissions, warnings } = await imported({
    "1.bin": bin(1),
    "1.log": dataFlashText(dataFlashRecords(flight(1))),
    "0 cut.bin": bin(2).subarray(0, 9000),
    "2.bin": bin(2),
    "__MACOSX/._2.bin": "x",
    "crew.csv": "name,shift\nA,1\n",
    "LASTLOG.TXT": "2",
  });
  expect([ids, omissions]).toEqual([[1, 2], {}]);
  expect(warnings).toMatch(/copies of other logs: 1.log, 0 cut.bin.\n.*no onboard logs: crew.csv/);
});

test.each([
  [["Drone 317/APM/LOGS/00000004.BIN", "Drone 12/APM/LOGS/00000009.BIN"], undefined, [12, 317]],
  [["d7.bin", "d40.bin"], undefined, [7, 40]],
  [["00000004.BIN", "00000009.BIN"], undefined, [1, 2]],
  [["red/1.bin", "blue/1.bin"], 100, [100, 101]],
])("aircraft that share a system id are told apart by their names: %j", async (names, firstId, expected) => {
  const files = Object.fromEntries(names.map((name, at) => [name, bin(1, { eastDeg: at * 1e-4 })]));
  const { ids, reader } = await imported(files, firstId);
  expect(ids).toEqual(expected);
  expect((await reader.at(1)).aircraft.names().size).toBe(2);
});

test("one aircraft's logs follow each other, and nothing is made up between them", async () => {
  const { ids, reader, durationS } = await imported({ "1.bin": bin(4), "2.bin": bin(4, { afterS: 60 }) });
  expect([ids, durationS]).toEqual([[4], 65]);
  expect((await reader.at(30)).sampledAtS[0]).toBeCloseTo(5, 3);
});

test("logs of other days and sites, and those that cannot be placed, are named and keep the check from passing", async () => {
  const { ids, durationS, warnings, omissions } = await imported({
    "1.bin": bin(1),
    "2.bin": bin(2),
    "later.bin": bin(1, { afterS: 86_400 }),
    "far.bin": bin(3, { eastDeg: 1 }),
    "indoors.bin": bin(4, { startUnixMs: null }),
    "ruined.bin": Buffer.alloc(5000, 7),
    "cut.bin": bin(5).subarray(0, 9001),
  });
  expect([ids, durationS]).toEqual([[1, 2, 5], 5]);
  expect(omissions).toEqual({ logsLeftOut: "far.bin, indoors.bin, later.bin, ruined.bin", logsIncomplete: "cut.bin" });
  for (const text of [
    "2025-06-02 20:00 UTC: later.bin",
    "position: indoors.bin",
    "ruined.bin: This is not",
    "cut.bin: ",
  ])
    expect(warnings).toContain(text);
});

test("a log without a position is refused", async () => {
  await expect(imported({ "1.bin": bin(1, { startUnixMs: null }) })).rejects.toThrow("1.bin: No log gives a position");
});

test("the console does not take a text log for a GPS track", () => {
  const log = dataFlashText();
  expect(looksLikeGpsLog(log, log.toString())).toBe(false);
});

describeWithCorpus("real onboard logs as recordings", () => {
  test.each(CORPUS_ONBOARD_LOGS)("%s has its expected positions, batteries and texts", async (name) => {
    const expected = JSON.parse(await readFile(corpusPath(`${name}.expected.json`), "utf8"));
    const { ids, reader, events, durationS, contents } = await imported({ log: await readFile(corpusPath(name)) });
    const places = [expected.pos, expected.global, expected.gps].find((list) => list?.length > 0);
    const clockS = (record) => (record.TimeUS ?? record.timestamp) / 1e6 || (record.T ?? record.TimeMS) / 1000;
    const timeS = (record) => clockS(record) - clockS(places[0]);
    expect(ids).toEqual([expected.systemId]);
    expect(durationS).toBeCloseTo(timeS(places.at(-1)), 2);
    const firstUtcMs = contents.startedAtMs + timeS(expected.firstGpsWithWeek ?? expected.firstGpsWithTime) * 1000;
    expect(Math.abs(firstUtcMs - Date.parse(expected.firstGpsUtc))).toBeLessThan(2);
    for (const place of places) {
      const { aircraft, positionsCm } = await reader.at(timeS(place) + 0.001);
      const [degree, metre] = Math.abs(place.lat) > 90 ? [1e7, 1000] : [1, 1];
      expect(aircraft.gpsOf(ids[0], positionsCm).slice(0, 3)).toEqual([
        expect.closeTo(place.Lat ?? place.lat / degree, 6),
        expect.closeTo(place.Lng ?? place.lon / degree, 6),
        expect.closeTo(place.Alt ?? place.alt / metre, 1),
      ]);
    }
    for (const battery of expected.battery.filter((record) => timeS(record) >= 0)) {
      const volts = battery.voltage_v ?? battery.Volt / (expected.batteryMessage === "CURR" ? 100 : 1);
      const found = [];
      for (const afterS of [0, 0.05, 0.1, 0.15])
        found.push((await reader.at(timeS(battery) + afterS)).aircraft.column("batteryVoltageV")?.[0]);
      expect(found).toContainEqual(expect.closeTo(volts, 1));
    }
    const modes = (expected.modes ?? []).map(({ Mode }) => Mode).filter((mode, at, all) => mode !== all[at - 1]);
    expect(events.filter(({ kind }) => kind === "mode").length).toBeGreaterThanOrEqual(modes.length);
    const said = events.map(({ detail }) => detail);
    for (const text of expected.texts) expect(said).toContain((text.Message ?? text.message).trim());
  });
});
