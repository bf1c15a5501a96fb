import { expect, test } from "vitest";
import { HeightField } from "#model/terrain/height-field.ts";
import { WHITE } from "#model/terrain/height-map.ts";
import { Falls } from "./falls.ts";
import { type Ground, solidsOf } from "./ground.ts";

const roof = { solids: await solidsOf([Float32Array.of(30, -20, 10, 30, 20, 10, 80, 0, 10)]) };

function poseAfter(falls: Falls, steps: number, id = 1) {
  for (let step = 0; step < steps; step++) falls.step(0.02, () => {});
  const motion = new Float64Array(9);
  const isAtRest = falls.read(id, motion);
  return { isAtRest, motion, positionM: { z: motion[2] }, velocityMps: { z: motion[5] } };
}

async function drop(z: number, steps: number, ground?: Ground) {
  const falls = await Falls.open(ground);
  falls.add(1, [50, 0, z], 0.02);
  const pose = poseAfter(falls, steps);
  falls.close();
  return pose;
}

test("a fall follows the closed form", async () => {
  const { positionM, velocityMps } = await drop(500, 200, undefined);
  const terminal = Math.sqrt(9.80665 / 0.02);
  const phase = (4 * 9.80665) / terminal;
  expect(-velocityMps.z / (terminal * Math.tanh(phase))).toBeCloseTo(1, 2);
  expect(((500 - positionM.z) * 0.02) / Math.log(Math.cosh(phase))).toBeCloseTo(1, 2);
});

test("a drone comes to rest on the ground, or on a roof", async () => {
  for (const [ground, z] of [
    [undefined, 0],
    [roof, 10],
  ] as const) {
    const pose = await drop(200, 1000, ground);
    expect(pose.isAtRest).toBe(true);
    expect(pose.positionM.z).toBeCloseTo(z, 0);
  }
});

test("a drone lands on a hill that rises to the north", async () => {
  const map = { columns: 2, rows: 2, levels: Uint16Array.of(WHITE, WHITE, 0, 0) };
  const terrain = new HeightField(map, { centreCm: { x: 0, y: 0 }, widthM: 400, bearingDeg: 0, lowM: 0, highM: 40 });
  const pose = await drop(200, 1000, { terrain });
  expect(pose.isAtRest).toBe(true);
  expect(Math.abs(pose.positionM.z - 30)).toBeLessThan(1.5);
});

test("a drone falls on when its roof is taken away", async () => {
  const falls = await Falls.open(roof);
  falls.add(1, [50, 0, 20], 0.02);
  expect(poseAfter(falls, 500).positionM.z).toBeCloseTo(10, 0);
  await falls.setGround({});
  expect(poseAfter(falls, 500).positionM.z).toBeCloseTo(0, 0);
  falls.close();
});

test("a crowd that strikes at once all comes to rest, and does so alike a second time", async () => {
  const falls = await Falls.open(roof);
  const ids = Array.from({ length: 60 }, (_, id) => id);
  const [first, second] = [0, 1].map(() => {
    for (const id of ids) falls.add(id, [id, 0, 15, 3, 1, 0], 0.02);
    const poses = ids.map((id) => poseAfter(falls, id === 0 ? 500 : 0, id));
    for (const id of ids) falls.remove(id);
    return poses;
  });
  expect(first.every(({ isAtRest, positionM }) => isAtRest && positionM.z > 0)).toBe(true);
  expect(second).toEqual(first);
});
