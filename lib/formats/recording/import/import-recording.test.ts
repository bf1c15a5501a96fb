import { mkdtemp, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { McapWriter, TempBuffer } from "@mcap/core";
import { expect, onTestFinished, test } from "vitest";
import { memoryFileSet } from "#formats/files/open-file-set.ts";
import { corpusPath, describeWithCorpus } from "#kit/corpus.ts";
import * as mavlink from "#kit/mavlink.ts";
import { openRecording } from "../open-recording.ts";
import { recoverRecording } from "../recover.ts";
import { importRecording } from "./import-recording.ts";

const { attitude, globalPosition, gpsRaw, heartbeat, localPosition, skybrushStatus, tlogRecord } = mavlink;
const HERE = { latitude: 47, longitude: 8 };

async function imported(kind, bytes, firstId?) {
  const folder = await mkdtemp(join(tmpdir(), "swarmstage-"));
  const outPath = join(folder, "out.mcap");
  onTestFinished(() => rm(folder, { recursive: true }));
  const task = { outPath, name: "Flight", createdAtMs: 1e12, firstId, progress() {} };
  await importRecording(await memoryFileSet({ flight: bytes }), kind, task);
  const player = await openRecording(outPath);
  onTestFinished(() => player.close());
  const { contents, chunks } = await recoverRecording(outPath);
  const positionsAt = async (timeS) => [...(await player.sample(timeS)).positionsCm];
  return {
    player,
    positionsAt,
    chunks,
    flownAtMs: contents.flownAtMs,
    startedAtMs: contents.startedAtMs,
    warnings: contents.warnings.map(({ detail }) => detail).join("\n"),
    bytes: await readFile(outPath),
  };
}

function logOf(...records) {
  return Buffer.concat(records.map(([timeS, frame]) => tlogRecord(1.7e15 + timeS * 1e6, frame)));
}

const FLIGHT = logOf(
  [0, heartbeat({ system: 255, type: 6, autopilot: 8 })],
  [0, globalPosition({ system: 255, latitude: 10, longitude: 10, altitudeM: 0 })],
  [0, heartbeat({ system: 3 })],
  [2, gpsRaw({ system: 20, ...HERE, altitudeM: 410 })],
  [3, globalPosition({ system: 20, ...HERE, altitudeM: 412, relativeAltitudeM: 12 })],
  [3, attitude({ system: 20, rollDeg: 10, yawDeg: 90 })],
  [4, gpsRaw({ system: 20, ...HERE, altitudeM: 999 })],
  [4, globalPosition({ system: 7, latitude: 47.001, longitude: 8, altitudeM: 400 })],
  [4, skybrushStatus({ system: 7, rgb: [248, 0, 0] })],
  [8, gpsRaw({ system: 20, ...HERE, altitudeM: 420 })],
);

test("a log's vehicles keep their ids", async () => {
  const { player, warnings } = await imported("tlog", FLIGHT);
  expect([...player.ids]).toEqual([7, 20]);
  expect(warnings).not.toMatch(/became/);
});

test("a log keeps its flight's date through an export, unless its clock has none or jumps", async () => {
  const fix = globalPosition({ system: 1, ...HERE, altitudeM: 400 });
  const dateOf = async (...timesS) => (await imported("tlog", logOf(...timesS.map((timeS) => [timeS, fix])))).flownAtMs;
  expect((await imported("mcap", (await imported("tlog", FLIGHT)).bytes)).flownAtMs).toBe(1.7e12);
  expect((await imported("tlog", FLIGHT)).startedAtMs).toBe(1.7e12 + 2000);
  expect((await imported("tlog", logOf([-1.7e9 + 60, fix], [-1.7e9 + 61, fix]))).startedAtMs).toBeUndefined();
  expect(await dateOf(-1.7e9 + 60, -1.7e9 + 61)).toBeUndefined();
  expect(await dateOf(0, 1, 86_400, 86_401)).toBeUndefined();
});

test("from a first id, a log's vehicles are numbered in order, and fly from the first fix's take-off point", async () => {
  const { player, positionsAt, warnings } = await imported("tlog", FLIGHT, 100);
  expect([...player.ids]).toEqual([100, 101]);
  expect(player.durationS).toBe(6);
  expect(await positionsAt(0)).toEqual([Number.NaN, Number.NaN, Number.NaN, 0, 0, 1000]);
  // A thousandth of a degree of latitude is 111.17 m there. Raw GPS counts only once the better source is silent.
  expect(await positionsAt(2)).toEqual([11_117, 0, 0, 0, 0, 1200]);
  expect(await positionsAt(6)).toEqual([11_117, 0, 0, 0, 0, 2000]);
  const { colors, attitudesDeg } = await player.sample(2);
  expect([...colors]).toEqual([248, 0, 0, 255, 255, 255, 255, 255]);
  expect([...attitudesDeg]).toEqual([0, 0, 0, 10, 0, 90]);
  for (const said of [/400.0 m above/, /7,20 became 100.101/, /are white \(1\)/, /2.0 s into/, /a position .* \(1\)/]) {
    expect(warnings).toMatch(said);
  }
});

test("what turns out to be no vehicle gives neither a drone nor the origin", async () => {
  const log = logOf(
    [0, globalPosition({ system: 9, latitude: 10, longitude: 10, altitudeM: 0 })],
    [1, heartbeat({ system: 9, type: 6, autopilot: 8 })],
    [2, globalPosition({ ...HERE, altitudeM: 5 })],
  );
  expect(await (await imported("tlog", log)).positionsAt(0)).toEqual([0, 0, 0]);
});

test("an indoor log keeps its local coordinates, and a jump of its clock takes no time", async () => {
  const at = (timeS, northM) => [timeS, localPosition({ northM, eastM: 2, downM: -3 })];
  const { player, positionsAt, warnings } = await imported("tlog", logOf(at(0, 0), at(5000, 1), at(5001, 4)));
  expect(player.durationS).toBe(1);
  expect(await positionsAt(1)).toEqual([400, 200, 300]);
  expect(warnings).toMatch(/Local coordinates.*no time passes/s);
});

test("a log without a position, or whose drones do not fit, is refused", async () => {
  const noFix = logOf([0, heartbeat()], [1, gpsRaw({ ...HERE, altitudeM: 0, fix: 0 })]);
  await expect(imported("tlog", noFix)).rejects.toThrow(/^flight: No vehicle in this log gives a position/);
  await expect(imported("tlog", FLIGHT, 65_535)).rejects.toThrow(/at most 65534/);
});

test("our own MCAP is taken as it is, recovered if it is cut short, and refused if it is damaged", async () => {
  const { bytes, chunks } = await imported("tlog", FLIGHT);
  expect((await imported("mcap", bytes)).bytes).toEqual(bytes);
  await expect(imported("mcap", bytes, 5)).rejects.toThrow(/keeps its drones' ids/);

  const { chunkStartOffset, chunkLength } = chunks.at(-1);
  const inLastChunk = Number(chunkStartOffset + chunkLength) - 5;
  const cut = await imported("mcap", bytes.subarray(0, inLastChunk));
  expect([cut.player.durationS, cut.warnings]).toEqual([2, expect.stringContaining("recovered")]);

  bytes[inLastChunk] ^= 0xff;
  await expect(imported("mcap", bytes)).rejects.toThrow(/^flight: It cannot be read \(a chunk/);
});

test("another program's MCAP is refused as such", async () => {
  const file = new TempBuffer();
  const writer = new McapWriter({ writable: file });
  await writer.start({ profile: "ros2", library: "other" });
  await writer.addMetadata({ name: "robot", metadata: new Map() });
  await writer.end();
  await expect(imported("mcap", file.get())).rejects.toThrow(/it is not a Swarmstage recording/);
});

describeWithCorpus("real logs as recordings", () => {
  test("a VTOL's flight starts at the origin, and is in the air halfway", async () => {
    const { player, positionsAt } = await imported("tlog", await readFile(corpusPath("tlog/vtol.tlog")));
    expect([...player.ids]).toEqual([1]);
    const [north, east] = await positionsAt(0);
    // The first fix is the receiver's, and the estimator is a little way off it.
    expect(Math.hypot(north, east)).toBeLessThan(200);
    expect((await positionsAt(player.durationS / 2))[2]).toBeGreaterThan(500);
  });

  test("a submarine's log has no position", async () => {
    const log = await readFile(corpusPath("tlog/ardusub-qgc-bad-crc.tlog"));
    await expect(imported("tlog", log)).rejects.toThrow(/No vehicle in this log gives a position/);
  });
});
