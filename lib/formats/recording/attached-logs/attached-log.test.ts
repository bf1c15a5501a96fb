import { mkdtemp, rename, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { memoryFileSet } from "#formats/files/open-file-set.ts";
import { readOnboardLog } from "#formats/onboard-logs/read-onboard-log.ts";
import { dataFlashBin, dataFlashRecords } from "#kit/onboard-logs.ts";
import { importRecording } from "../import/import-recording.ts";
import { indexAt } from "../read-index.ts";
import { alignLog } from "./align-log.ts";
import { copyWithLog, describeLog } from "./attached-log.ts";
import { fillFromLog } from "./fill-from-log.ts";

const START_MS = Date.UTC(2025, 5, 1, 20);
const pathAt = (eastDeg) => (timeS) => [47 + timeS ** 2 * 1e-6, 8 + eastDeg, 400 + timeS];
const bin = (changes = {}) =>
  dataFlashBin(dataFlashRecords({ systemId: 7, startUnixMs: START_MS, durationS: 12, path: pathAt(0), ...changes }));

async function recording() {
  const folder = await mkdtemp(join(tmpdir(), "swarmstage-"));
  onTestFinished(() => rm(folder, { recursive: true }));
  const path = join(folder, "flight.mcap");
  const logs = await memoryFileSet({ "7.bin": bin(), "8.bin": bin({ systemId: 8, path: pathAt(4e-5) }) });
  await importRecording(logs, "onboard", { outPath: path, name: "Flight", createdAtMs: 1e12, progress() {} });
  async function attach(id, bytes) {
    await copyWithLog(path, `${path}.new`, id, bytes && { filename: "card.bin", bytes });
    await rename(`${path}.new`, path);
    return describeLog(path, id);
  }
  return { path, attach };
}

test("a log is attached, replaced and removed, and the rest of the file stays as it was", async () => {
  const { path, attach } = await recording();
  const before = await indexAt(path);
  expect(await attach(7, bin())).toMatchObject({ alignedBy: "gpsTime", clockErrorS: null, misfitM: 0 });
  await attach(8, bin({ systemId: 1, path: pathAt(4e-5) }));
  const replaced = await attach(7, bin({ startUnixMs: START_MS - 3_600_000 }));
  expect(replaced).toMatchObject({ alignedBy: "positions", clockErrorS: expect.closeTo(3600, 1) });
  expect(await attach(7, null)).toBeNull();
  expect(await describeLog(path, 8)).toMatchObject({ alignedBy: "gpsTime" });
  await attach(8, null);
  expect(await indexAt(path)).toEqual(before);
});

test.each([
  ["logOfOtherDrone", 7, { systemId: 8, path: pathAt(4e-5) }],
  ["logOfOtherFlight", 7, { startUnixMs: START_MS - 86_400_000, path: pathAt(6e-6) }],
  ["logOfOtherFlight", 7, { startUnixMs: START_MS - 86_400_000, battery: () => [15, 70] }],
  ["logCannotBeAligned", 7, { startUnixMs: null, showLayout: null }],
  ["logDroneNotRecorded", 9, {}],
])("a log is refused as %s", async (code, id, changes) => {
  const { attach } = await recording();
  await expect(attach(id, bin(changes))).rejects.toMatchObject({ reason: { code } });
});

test("without positions, the show clock corrects the recording's", () => {
  const [boot] = readOnboardLog(bin()).boots;
  const path = { id: 7, durationMs: 60_000, startedAtMs: START_MS + 90_000, showStartMs: 2000, points: [] };
  expect(alignLog(boot, path)).toMatchObject({ alignedBy: "showClock", clockErrorS: 90, shiftMs: -60_000 });
});

test("a log fills in only what the recording lacks", async () => {
  const { path, attach } = await recording();
  const recorded = { timesS: [0, 4, 5, 9, 12], series: { upM: [0, 4, null, 9, 12] } };
  expect(await fillFromLog(path, 7, recorded)).toBeNull();
  const records = dataFlashRecords({ startUnixMs: START_MS, durationS: 12, path: pathAt(0) });
  await attach(7, dataFlashBin([...records, ["MSG", 71.9e6, "Motor 3 stalled"]]));
  const { timesS, series, messages } = await fillFromLog(path, 7, recorded);
  expect([2, 6, 10].map((timeS) => series.upM[timesS.indexOf(timeS)])).toEqual([null, expect.closeTo(6), null]);
  expect(series.batteryV[timesS.indexOf(10)]).toBe(15.99);
  expect(messages).toMatchObject([{ timeS: 11.9, detail: "Motor 3 stalled" }]);
});
