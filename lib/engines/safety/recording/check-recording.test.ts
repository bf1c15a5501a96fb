import { randomUUID } from "node:crypto";
import { readFile, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { DEFAULT_LIMITS } from "#contract/limits/safety-limits.ts";
import { memoryFileSet } from "#formats/files/open-file-set.ts";
import { importRecording } from "#formats/recording/import/import-recording.ts";
import { corpusPath, describeWithCorpus } from "#kit/corpus.ts";
import { keysFrom, showOf } from "#kit/curves.ts";
import { writeFlight } from "#kit/flights.ts";
import { scratchFolder } from "#kit/stage.ts";
import { checkRecording } from "./check-recording.ts";

const folder = await scratchFolder();
afterAll(() => rm(folder, { recursive: true }));

async function checked(durationS, swarmAt, options = {}) {
  const path = join(folder, `${randomUUID()}.mcap`);
  await writeFlight(path, durationS, swarmAt, options);
  return checkRecording(path);
}

const codesOf = ({ unchecked }) => unchecked.map(({ code }) => code);
const near = (value, digits = 1) => expect.closeTo(value, digits);
/** 9 m/s and 3.2 m/s². */
const circling = (timeS, upM) => [25 * Math.cos(0.36 * timeS), 25 * Math.sin(0.36 * timeS), upM];
const heldAt = (rateHz, timeS) => Math.floor(timeS * rateHz + 0.8) / rateHz;

test("two drones that cross 0.8 m apart between 4 Hz frames are one finding", async () => {
  const crossing = (timeS) => [
    [9 * (timeS - 2.125), 0, 20],
    [-9 * (timeS - 2.125), 0.8, 20],
  ];
  const { findings, extremes } = await checked(4, crossing, { rateHz: 4 });
  expect(findings).toMatchObject([{ kind: "distance", droneIds: [0, 1], value: near(0.8, 2), timeS: near(2.125, 2) }]);
  expect(extremes.speed.value).toBeCloseTo(9, 1);
});

test.each([2, 1])("a %i Hz aircraft beside 30 Hz ones passes, from its first frame to its last", async (rateHz) => {
  const result = await checked(6.1, (timeS) => [circling(timeS, 20), circling(heldAt(rateHz, timeS), 30)]);
  expect(result).toMatchObject({ passed: true, findings: [], dropouts: [] });
});

test("a slow aircraft that turns too hard is found", async () => {
  const turning = (timeS) => [[15 * Math.cos(0.6 * timeS), 15 * Math.sin(0.6 * timeS), 20]];
  const { findings } = await checked(6, (timeS) => turning(heldAt(1, timeS)));
  expect(findings).toMatchObject([{ kind: "acceleration", value: near(5.4, 0) }]);
});

test("a slow aircraft is measured where it is, not where it was last heard", async () => {
  const trailing = (gapM) => (timeS) => [
    [8 * Math.floor(timeS * 2) * 0.5, 0, 20],
    [8 * timeS - gapM, 0, 20],
  ];
  expect((await checked(4, trailing(3.5))).findings).toEqual([]);
  expect((await checked(4, trailing(-2))).findings).toMatchObject([{ kind: "distance", value: near(2) }]);
});

test("jitter raises nothing on a legal flight, and hides no drone that is too fast or too close", async () => {
  const lateS = (frame) => (frame === 0 ? 0 : 0.08 * Math.sin(frame * frame) ** 2);
  expect((await checked(8, (timeS) => [circling(timeS, 20)], { lateS })).findings).toEqual([]);
  const swarmAt = (timeS) => [
    [13 * timeS, 0, 20],
    [8 * timeS, 50, 20],
    [8 * timeS + 2.7, 50, 20],
  ];
  expect((await checked(8, swarmAt, { lateS })).findings).toMatchObject([
    { kind: "speed", droneIds: [0] },
    { kind: "distance", droneIds: [1, 2], value: near(2.7), startS: 0, endS: near(8, 0) },
  ]);
});

test("a thin fence that is crossed between two frames is named", async () => {
  const wall = (northCm) => ({
    ...{ name: "", kind: "keepOut", floorM: null, ceilingM: null },
    pointsCm: [
      [0, -900],
      [0, 900],
      [40, 900],
      [40, -900],
    ].map(([x, y]) => ({ x: x + northCm, y })),
  });
  const { findings } = await checked(2, (timeS) => [[8 * timeS, 0, 20]], {
    rateHz: 4,
    limitsAt: [[0, { fences: [wall(-500), wall(480)] }]],
  });
  expect(findings).toMatchObject([{ kind: "fence", fence: 1, value: near(0.2) }]);
});

test("a step is a speed finding, unless it is a recorded cut", async () => {
  const stepping = (timeS) => [[timeS < 2 ? 0 : 30, 0, 20]];
  expect((await checked(4, stepping)).counts.speed).toBe(1);
  expect(await checked(4, stepping, { cutAtS: 2 })).toMatchObject({ passed: true, warnings: [] });
});

test("frames that the recorder lost leave their time unchecked", async () => {
  const result = await checked(8, (timeS) => [circling(timeS, 20)], { gapS: [2, 6] });
  expect(result).toMatchObject({
    verdict: "incomplete",
    unchecked: [{ code: "notHeard", startS: near(2), endS: near(6) }],
  });
});

test("a link that drops for 4 s while its aircraft passes another is incomplete", async () => {
  const heardS = (timeS) => (timeS > 3 && timeS < 7 ? 3 : timeS);
  const result = await checked(10, (timeS) => [
    [5 * (heardS(timeS) - 5), 0.3, 20, heardS(timeS)],
    [0, 0, 20],
  ]);
  expect(result).toMatchObject({ verdict: "incomplete", dropouts: [{ droneId: 0, startS: near(3), endS: near(7) }] });
  expect(result.unchecked).toMatchObject([{ code: "notHeard", droneIds: [0], startS: near(3), endS: near(7) }]);
});

test("aircraft that are silent for 50 of 60 s are unchecked in the air, and not for a short time on the ground", async () => {
  const silent = (upM, untilS) => (timeS) =>
    [0, 10].map((eastM) => [0, eastM, upM, timeS > 5 && timeS < untilS ? 5 : timeS]);
  expect(await checked(60, silent(20, 55), { rateHz: 4 })).toMatchObject({
    verdict: "incomplete",
    unchecked: [{ code: "notHeard", droneCount: 2, startS: near(5), endS: near(55) }],
  });
  expect((await checked(60, silent(0, 15), { rateHz: 4 })).verdict).toBe("passed");
});

test("drones that vanish, or freeze and leap, have dropped out, and one that stops has not", async () => {
  const result = await checked(8, (timeS) => [
    timeS > 2 && timeS < 4 ? undefined : [0, 0, 20],
    [5 * (timeS > 3 && timeS < 6 ? 3 : timeS), 10, 20],
    timeS <= 4 ? [5 * timeS, 20, 20] : undefined,
    [Math.min(timeS, 2), 30, 20],
    timeS > 1 ? [0, 40, 20] : undefined,
  ]);
  expect(result.dropouts).toMatchObject([
    { droneId: 0, startS: near(2), endS: near(4) },
    { droneId: 1, startS: near(3), endS: near(6) },
    { droneId: 2, startS: near(4), endS: null },
  ]);
  expect(result).toMatchObject({ verdict: "incomplete", totalDropouts: 3, findings: [] });
});

test("a drone that stops dead and goes on reporting is in the way, and so is one that brakes to a hover", async () => {
  const passing = (timeS) => [8 * timeS - 32, 1, 20];
  const frozen = await checked(6, (timeS) => [[4 * Math.min(timeS, 1) - 4, 0, 20], passing(timeS)]);
  expect(frozen).toMatchObject({ verdict: "failed", findings: [{ kind: "distance", value: near(1) }] });
  expect(codesOf(frozen)).toEqual(["positionFrozen"]);
  const hovering = await checked(6, (timeS) => [[-(Math.max(2 - timeS, 0) ** 2), 0, 20], passing(timeS)]);
  expect(hovering).toMatchObject({ findings: [{ kind: "distance", value: near(1) }], dropouts: [], unchecked: [] });
});

test("a flight is judged by the limits that were in force at each time", async () => {
  const abreast = (timeS) => [0, timeS < 5 ? 2 : 2 + (timeS - 5) ** 2].map((eastM) => [0, eastM, 20]);
  const tightened = (atS) => ({
    limitsAt: [
      [0, { minDistanceM: 1 }],
      [atS, {}],
    ],
  });
  expect((await checked(8, abreast, tightened(7))).verdict).toBe("passed");
  expect((await checked(8, abreast, tightened(3))).findings).toMatchObject([{ limit: 3, startS: near(3, 0) }]);
});

test("a drone that stops dead within the acceleration limit is still in the way", async () => {
  const result = await checked(6, (timeS) => [
    [1.9 * (Math.min(timeS, 1) - 1), 0, 20],
    [8 * timeS - 32, 1, 20],
  ]);
  expect(result).toMatchObject({ findings: [{ kind: "distance", value: near(1) }], dropouts: [] });
});

test("a swarm that pauses until the end has not dropped out", async () => {
  const { dropouts } = await checked(4, (timeS) => [0, 10].map((eastM) => [5 * Math.min(timeS, 1), eastM, 20]));
  expect(dropouts).toEqual([]);
});

test("the backlog that ends a stall is not flown at the speed at which it comes", async () => {
  const stalling = (speedMps) => (timeS) => {
    const flownS = timeS < 2 || timeS > 5.2 ? timeS : Math.max(2, 5.2 - (5.2 - timeS) * 12);
    return [[speedMps * flownS, 0, 20]];
  };
  const legal = await checked(8, stalling(8));
  expect(legal).toMatchObject({ findings: [], dropouts: [{ startS: 2, endS: 5.2 }] });
  expect((await checked(8, stalling(13))).extremes.speed.value).toBeCloseTo(13, 0);
});

test("a swarm whose feed stalls for a quarter of a second has not jumped", async () => {
  // The frame that was under way comes late, and the next one right behind it.
  const row = (timeS) => [0, 1, 2, 3, 4].map((id) => [2.5 * timeS, 5 * id, 20, timeS]);
  const swarmAt = (timeS) => {
    const frame = Math.round(timeS * 30);
    if (frame === 67) return row(61 / 30).map(([north, east, up]) => [north, east, up, 68 / 30 - 0.036]);
    return row(frame > 60 && frame < 67 ? 2 : timeS);
  };
  expect(await checked(5, swarmAt)).toMatchObject({ findings: [], unchecked: [] });
});

test("a flight is compared with its plan by marks, slots and placement", async () => {
  const curves = (eastCm) => ({ x: keysFrom([0, 0], [10, 1000]), y: keysFrom([0, eastCm]) });
  const plan = {
    show: showOf([7, 8, 9].map((droneId) => ({ droneId, curves: curves((droneId - 7) * 1000) }))),
    motion: { turnDeg: 0, shiftCm: [0, 0, 2000] },
    marks: [{ recordingS: 1, planS: 3, rate: 1 }],
    slots: [7, 8].map((slot) => ({ slot, aircraftId: slot - 7 })),
    maxDeviationM: 2,
  };
  const flown = (timeS) => [
    [timeS + 2, 0, 20],
    [timeS + 2, 10, 20 + timeS],
  ];
  const { comparison, findings, unchecked } = await checked(3, flown, { plan });
  expect(findings).toMatchObject([{ kind: "deviation", droneIds: [1], value: near(3), limit: 2 }]);
  expect(unchecked).toMatchObject([{ code: "plannedMissing", droneIds: [9] }]);
  expect(comparison).toMatchObject({ overCount: 1, missingIds: [9], meanDeviationM: near(1) });
  expect(comparison.worst).toMatchObject([
    { droneId: 1, deviationM: near(3), timeS: near(3) },
    { droneId: 0, deviationM: near(0) },
  ]);
  expect([comparison.chart[5], comparison.chart.at(-1)]).toEqual([null, near(3)]);
});

test("the time before the clock was nudged into step is no deviation, but a stray in it is", async () => {
  const plan = {
    show: showOf([{ droneId: 0, curves: { x: keysFrom([0, 0], [40, 12_000]), z: keysFrom([0, 2000]) } }]),
    ...{ motion: { turnDeg: 0, shiftCm: [0, 0, 0] }, slots: [], maxDeviationM: 2 },
    marks: [
      { recordingS: 0, planS: 0, rate: 1 },
      { recordingS: 6, planS: 8, rate: 1 },
    ],
  };
  const flown = (strayM) => (timeS) => [
    [3 * (timeS + 2), strayM * Math.sin((Math.min(timeS, 6) * Math.PI) / 6) ** 2, 20],
  ];
  expect(await checked(20, flown(0), { plan })).toMatchObject({ verdict: "passed", comparison: { overCount: 0 } });
  expect((await checked(20, flown(5), { plan })).findings).toMatchObject([{ kind: "deviation", value: near(5) }]);
});

test("an empty recording does not pass, and a file that is none is refused by name", async () => {
  expect((await checked(1, () => [])).passed).toBe(false);
  const path = join(folder, "text.mcap");
  await writeFile(path, "no recording");
  await expect(checkRecording(path, { limits: DEFAULT_LIMITS })).rejects.toThrow(`${path} cannot be read`);
});

describeWithCorpus("checking real logs", () => {
  test("a VTOL on a stalling link is about as fast as the 27.8 m/s that it reports", async () => {
    const outPath = join(folder, "vtol.mcap");
    const fileSet = await memoryFileSet({ flight: await readFile(corpusPath("tlog/vtol.tlog")) });
    await importRecording(fileSet, "tlog", { outPath, name: "VTOL", createdAtMs: 0, progress() {} });
    const { extremes } = await checkRecording(outPath, { limits: DEFAULT_LIMITS });
    expect(extremes.speed.value).toBeGreaterThan(25);
    expect(extremes.speed.value).toBeLessThan(35);
  });
});
