import { expect, test } from "vitest";
import { HeightField } from "../../terrain/height-field.ts";
import { WHITE } from "../../terrain/height-map.ts";
import { Falls } from "./falls.ts";
import type { Ground } from "./ground.ts";

const calm = { x: 0, y: 0, z: 0 };
async function drop(z: number, steps: number, ground?: Ground) {
  const falls = await Falls.open(ground);
  const attitude = { rollRad: 0, pitchRad: 0, yawRad: 0 };
  falls.add(1, { positionM: { x: 50, y: 0, z }, velocityMps: calm, attitude, massKg: 0.5, dragKgPerM: 0.01 });
  for (let step = 0; step < steps; step++) falls.step(0.02, () => calm);
  const pose = falls.pose(1) ?? expect.unreachable();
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
  const roof = { models: [Float32Array.of(30, -20, 10, 30, 20, 10, 80, 0, 10)] };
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
  const pose = await drop(200, 1000, { terrain, models: [] });
  expect(pose.isAtRest).toBe(true);
  expect(Math.abs(pose.positionM.z - 30)).toBeLessThan(1.5);
});
