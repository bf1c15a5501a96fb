import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { deflateSync } from "node:zlib";
import { expect, onTestFinished, test } from "vitest";
import { DmxBlockEncoder } from "../dmx/dmx-block.ts";
import { DmxReader } from "../dmx/dmx-reader.ts";
import { passesToRecording, passesToShow, stepsOfPasses } from "./passes.ts";
import { checkTakeFile, writeTakeFile } from "./take-file.ts";

const levelsOf = (byUniverse) =>
  new Map(Object.entries(byUniverse).map(([at, level]) => [+at, new Uint8Array(512).fill(level)]));

function blocksOf(steps) {
  const blocks = [];
  const encoder = new DmxBlockEncoder(({ startS, data }) =>
    blocks.push({ startS, read: async () => deflateSync(data) }),
  );
  for (const [timeS, levels] of steps) encoder.add(timeS, levelsOf(levels));
  encoder.flush();
  return blocks;
}

/** Its level is ten times the time. */
const ramp = () => new DmxReader(blocksOf(Array.from({ length: 250 }, (_, step) => [step / 10, { 1: step }])));

async function levelsOfPasses(passes, timesS) {
  const steps = [];
  for await (const step of stepsOfPasses(ramp(), passes)) steps.push(step);
  return timesS.map((atS) => steps.findLast(({ timeS }) => timeS <= atS)?.levels.get(1)?.[0]);
}

test("every step reads back, in any order, while universes come and go", async () => {
  const steps = [
    [0.5, { 1: 200 }],
    [0.75, { 1: 3, 700: 9 }],
    [1, { 700: 255 }],
    [1.25, { 1: 4, 700: 255 }],
    [7, { 1: 4, 2: 255 }],
    [7.5, {}],
  ];
  const reader = new DmxReader(blocksOf(steps));
  for (const [timeS, levels] of [...steps.toReversed(), [0.4, {}], [6.9, steps[3][1]]]) {
    expect(await reader.levelsAt(timeS)).toEqual(levelsOf(levels));
  }
});

test("repeated levels and a silent desk cost nothing", () => {
  expect(blocksOf([0, 5, 10].map((timeS) => [timeS, { 1: 7 }]))).toHaveLength(1);
  expect(blocksOf([0, 5, 10].map((timeS) => [timeS, {}]))).toHaveLength(0);
});

test("a take follows show time across a pause, seeks and rates, and the last pass counts", async () => {
  const marks = [
    { recordingS: 1, planS: 0.01, rate: 1 },
    { recordingS: 5, planS: 4, rate: 0 },
    { recordingS: 8, planS: 4.03, rate: 1 },
    { recordingS: 10, planS: 20, rate: 2 },
    { recordingS: 12, planS: 1, rate: 1 },
    { recordingS: 13, planS: null, rate: 0 },
  ];
  const timesS = [0, 0.55, 1.55, 2.55, 4.02, 5.05, 10, 22.1, 24, 25];
  expect(await levelsOfPasses(passesToShow(marks, 25), timesS)).toEqual([
    10,
    15,
    125,
    35,
    49,
    90,
    undefined,
    110,
    119,
    undefined,
  ]);
  expect(await levelsOfPasses(passesToRecording(marks, 25), [0.5, 2.05, 7, 11.02, 20])).toEqual([
    undefined,
    10,
    40,
    220,
    undefined,
  ]);
});

test("a file that is cut short anywhere, or is something else, is refused", async () => {
  const folder = await mkdtemp(join(tmpdir(), "dmx-take-"));
  onTestFinished(() => rm(folder, { recursive: true }));
  const path = join(folder, "take");
  const take = await writeTakeFile(path, stepsOfPasses(ramp(), [{ fromS: 3, toS: 5, sourceS: 0, speed: 1 }]));
  expect(take).toMatchObject({ spans: [{ fromS: 3, toS: 5.1 }], universes: [1] });
  expect(await checkTakeFile(path)).toEqual(take);
  const bytes = await readFile(path);
  const firstBlockEnd = 20 + bytes.readUInt32LE(16);
  for (const bad of [...[0, 8, 15, firstBlockEnd, -1].map((end) => bytes.subarray(0, end)), "{}".repeat(50)]) {
    await writeFile(path, bad);
    await expect(checkTakeFile(path)).rejects.toMatchObject({ status: 400 });
  }
});
