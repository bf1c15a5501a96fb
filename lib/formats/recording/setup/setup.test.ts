import { randomUUID } from "node:crypto";
import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import zstd from "@foxglove/wasm-zstd";
import { McapIndexedReader, McapStreamReader } from "@mcap/core";
import { expect, test } from "vitest";
import { DEFAULT_LIMITS } from "#contract/limits/safety-limits.ts";
import { readSection } from "#formats/show-document/section-document.ts";
import { useFolder } from "#kit/fixtures.ts";
import { CurvePlayer } from "#model/curves/curve-player.ts";
import { blocksOf } from "#model/curves/pack-block.ts";
import { packHeightMap, WHITE } from "#model/terrain/height-map.ts";
import { packedAttachment } from "../attachments.ts";
import { CUT_SHORT } from "../format.ts";
import { readFrames } from "../read-frames.ts";
import { indexAt } from "../read-index.ts";
import { exportedFile } from "../recording-settings.ts";
import { RecordingWriter } from "../recording-writer.ts";
import { recoverRecording } from "../recover.ts";
import { mainPeriod } from "./flight-setup.ts";
import { copyAttachment, keysAttachment } from "./plan-attachments.ts";
import { readFlightSetup } from "./read-setup.ts";
import { copyWithPlan } from "./replace-plan.ts";
import { SetupLog } from "./setup-log.ts";

const FORMAT_1 = "test/fixtures/data-1/sequencer/recordings/0423e189-0149-4635-9129-3499b334beec.mcap";
const ANCHOR = { latitude: 46.5, longitude: 7.5, altitudeM: 500 };
const MOTION = { turnDeg: 90, shiftCm: [1, 2, 3] };
const SLOTS = [{ slot: 1, aircraftId: 7 }];
const HILL = { centreCm: { x: 0, y: 0 }, widthM: 100, bearingDeg: 0, lowM: 0, highM: 12 };
const pointsGeo = [0, 1, 2].map((at) => ({ latitude: 46.5 + at * 1e-4, longitude: 7.5 + (at % 2) * 1e-4 }));
const fence = { name: "观众", kind: "keepOut", pointsGeo, floorM: null, ceilingM: null };
const LIMITS = { ...DEFAULT_LIMITS, fences: [{ ...fence, pointsCm: pointsGeo.map(() => ({ x: 0, y: 0 })) }] };

const newPath = () => join(folder, `${randomUUID()}.mcap`);
const folder = await useFolder();
await zstd.isLoaded;

const blocksAt = (value) => [...blocksOf([readSection({ droneId: 1, curves: { z: [{ timeS: 0, value }] } }, "")])];
const heightOf = ({ show }) => new CurvePlayer(show).sample(0).positionsCm[2];
const codesOf = async (path) => (await indexAt(path)).contents.omissions.map(({ code }) => code);
const frameAt = (timeS, isCut = false) => {
  const columns = { ids: Uint16Array.of(7), positionsCm: new Int32Array(3), colors: new Uint8Array(4) };
  return { atMs: 1e12 + timeS * 1000, isCut, ...columns };
};

async function begun() {
  const path = newPath();
  const writer = await RecordingWriter.create(path, { name: "Flight", createdAtMs: 0 });
  const setup = new SetupLog();
  writer.setup = setup;
  return { path, writer, setup };
}

/** Six seconds on a hill. The plan runs for the second and third, and the anchor moves at 3 s. */
async function flight() {
  const { path, writer, setup } = await begun();
  const map = packHeightMap({ columns: 2, rows: 2, levels: new Uint16Array(4).fill(WHITE) });
  setup.setAnchor(ANCHOR);
  setup.setLimits(LIMITS);
  setup.setTerrain({ ...HILL, heights: await writer.attach(await packedAttachment("heights", map)) });
  const tracks = [[await writer.attach(await keysAttachment(blocksAt(500)[0]))]];
  const copy = await writer.attach(copyAttachment({ motion: MOTION, slots: SLOTS, tracks }));
  setup.addMark({ recordingS: 1, planS: 0, rate: 1, plan: { showId: "a", name: "A", copy, maxDeviationM: 0.7 } });
  for (let timeS = 0; timeS <= 7; timeS += 0.5) {
    await writer.addFrame(frameAt(timeS, timeS === 3));
    if (timeS !== 3) continue;
    setup.setAnchor({ ...ANCHOR, latitude: 46.5001 });
    setup.addMark({ recordingS: 3, planS: null, rate: 0, plan: null });
  }
  return { path, writer };
}

async function expectFlight(path, planHeightCm = 500) {
  const { periods, terrain, plan } = await readFlightSetup(path, await indexAt(path));
  expect(periods.map(({ fromS, anchor }) => [fromS, anchor.latitude])).toEqual([
    [0, 46.5],
    [3, 46.5001],
  ]);
  expect(periods.map(({ limits }) => limits.fences[0].pointsCm[0].x)).toEqual([0, -1112]);
  expect(terrain.heightCm(0, 0)).toBe(1200);
  expect(plan).toMatchObject({ showId: "a", motion: MOTION, slots: SLOTS, maxDeviationM: 0.7, show: { name: "A" } });
  expect(heightOf(plan)).toBe(planHeightCm);
  return periods;
}

/** By MCAP's own readers, from front to back and by the index. */
async function attachmentNamesIn(path) {
  const bytes = await readFile(path);
  const decompressHandlers = { zstd: (packed, size) => zstd.decompress(packed, Number(size)) };
  const stream = new McapStreamReader({ decompressHandlers, validateCrcs: true });
  stream.append(bytes);
  const streamed = [];
  for (let record = stream.nextRecord(); record; record = stream.nextRecord()) {
    if (record.type === "Attachment") streamed.push(record.name);
  }
  expect(stream.done()).toBe(true);
  const read = async (offset, size) => bytes.subarray(Number(offset), Number(offset + size));
  const reader = await McapIndexedReader.Initialize({ readable: { size: async () => BigInt(bytes.length), read } });
  const indexed = [];
  for await (const { name } of reader.readAttachments()) indexed.push(name);
  expect(indexed).toEqual(streamed);
  expect(reader.statistics.attachmentCount).toBe(indexed.length);
  return indexed;
}

test("the setup comes back whole, and the period in which the plan ran stands for the flight", async () => {
  const { path, writer } = await flight();
  await writer.finish();
  const periods = await expectFlight(path);
  expect(await codesOf(path)).toEqual([]);
  expect(mainPeriod(periods, 7)).toBe(periods[0]);
  expect(
    mainPeriod(
      periods.map((period) => ({ ...period, planRunS: 0 })),
      7,
    ).fromS,
  ).toBe(3);
  expect(await attachmentNamesIn(path)).toEqual(expect.arrayContaining(["site.json", "plan-marks.json"]));
});

test("it outlives a crash, an export while recording, and a resumption", async () => {
  const { path, writer } = await flight();
  const [crashed, exported, resumed] = [newPath(), newPath(), newPath()];
  for (const copy of [crashed, resumed]) await writeFile(copy, await readFile(path));
  await writeFile(exported, await exportedFile(path, [], {}));
  await writer.finish();
  await recoverRecording(crashed);
  const { unfinished } = await indexAt(resumed);
  const setup = await SetupLog.resume(resumed, unfinished);
  const again = await RecordingWriter.resume(resumed, unfinished);
  again.setup = setup;
  setup.setLimits(LIMITS);
  await again.addFrame(frameAt(20));
  await again.finish();
  for (const file of [crashed, exported, resumed]) await Promise.all([expectFlight(file), attachmentNamesIn(file)]);
  expect(await Promise.all([crashed, exported, resumed].map(codesOf))).toEqual([
    [CUT_SHORT.code],
    [CUT_SHORT.code],
    [],
  ]);
});

test("a file that is cut within any attachment still opens", async () => {
  const { path, writer } = await flight();
  await writer.finish();
  const [whole, torn] = [await readFile(path), newPath()];
  for (const { offset, length } of writer.body.attachments) {
    for (const within of [3, 27, 40, Number(length) - 1, Number(length)]) {
      await writeFile(torn, whole.subarray(0, Number(offset) + within));
      const index = await recoverRecording(torn);
      expect(index.contents.omissions).toContainEqual(CUT_SHORT);
      expect((await readFlightSetup(torn, index)).periods[0].fromS).toBe(0);
    }
  }
});

test("limits or terrain that were not heard in time, or terrain that moved, are omissions", async () => {
  const heardAt = async (heardS, terrains) => {
    const { path, writer, setup } = await begun();
    for (const timeS of [0, 1, 2, 3, 4]) {
      await writer.addFrame(frameAt(timeS));
      if (timeS === heardS) setup.setLimits(DEFAULT_LIMITS);
      if (timeS < terrains.length) setup.setTerrain(terrains[timeS]);
    }
    await writer.finish();
    return codesOf(path);
  };
  const hill = (lowM) => ({ ...HILL, lowM, heights: "" });
  expect(await heardAt(1, [null])).toEqual([]);
  expect(await heardAt(3, [null])).toEqual(["limitsUnknown"]);
  expect(await heardAt(9, [])).toEqual(["limitsUnknown", "terrainUnknown"]);
  expect(await heardAt(0, [hill(0), hill(0.1)])).toEqual([]);
  expect(await heardAt(0, [hill(0), hill(3)])).toEqual(["terrainChanged"]);
});

test("setting a plan keeps the frames and the site, and leaves no earlier copy that was set", async () => {
  const { path, writer } = await flight();
  await writer.finish();
  const [first, second, none] = [newPath(), newPath(), newPath()];
  const planAt = (heightCm) => ({
    ...{ showId: "a", name: "A", maxDeviationM: 0.7, marks: [{ recordingS: 0, planS: 2, rate: 1 }] },
    copy: { motion: MOTION, slots: SLOTS, tracks: [blocksAt(heightCm)] },
  });
  await copyWithPlan(path, first, planAt(600));
  const { chunks } = await copyWithPlan(first, second, planAt(700));
  await expectFlight(second, 700);
  expect((await readFlightSetup(second)).plan.marks).toEqual([{ recordingS: 0, planS: 2, rate: 1 }]);
  expect(chunks).toEqual((await indexAt(path)).chunks);
  expect(await attachmentNamesIn(second)).toHaveLength((await attachmentNamesIn(first)).length);
  await copyWithPlan(second, none, null);
  expect(await readFlightSetup(none)).toMatchObject({ plan: undefined, periods: [{}, {}] });
});

test("format 1 has its anchor, no limits and no sample times, and tells in its warnings that it was cut short", async () => {
  const index = await indexAt(FORMAT_1);
  expect(index.contents).toMatchObject({ hasSampleTimes: false, omissions: [] });
  expect(await readFlightSetup(FORMAT_1, index)).toMatchObject({
    periods: [{ fromS: 0, anchor: { latitude: 39.9042 }, limits: undefined }],
  });
  for await (const { timeS, sampledAtS } of readFrames(FORMAT_1, index)) expect(sampledAtS.at(-1)).toBe(timeS);

  const torn = newPath();
  await writeFile(torn, (await readFile(FORMAT_1)).subarray(0, -20));
  await recoverRecording(torn);
  expect(await indexAt(torn)).toMatchObject({
    chunks: index.chunks,
    contents: { hasSampleTimes: false, omissions: [CUT_SHORT] },
  });
});

test("an anchor that is told before its frame does not claim the cut of the anchor before", () => {
  const setup = new SetupLog();
  for (const [step, timeS] of [0, 1, 1.1, 1.2].entries()) {
    setup.onFrame(timeS, timeS > 1);
    if (step < 3) setup.setAnchor({ ...ANCHOR, altitudeM: step });
  }
  expect(setup.summary().periods.map(({ fromS }) => fromS.toFixed(2))).toEqual(["0.00", "1.00", "1.10"]);
});
