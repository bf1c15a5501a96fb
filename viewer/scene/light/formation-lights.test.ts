import { expect, test } from "vitest";
import { type Box, MARK, TWEEN } from "#session/swarm/shown-swarm.ts";
import { FormationLights } from "./formation-lights.ts";

/** A line of drones from 50 m west to 50 m east, 40 m up. */
function lightsOf(count: number, colorOf: (slot: number) => number[], mark = MARK.none): FormationLights {
  const [tweens, colors] = [new Float32Array(count * TWEEN.stride), new Uint8Array(count * 4)];
  for (let slot = 0; slot < count; slot++) {
    tweens.set([(100 * slot) / count - 50, 40, 0], slot * TWEEN.stride + TWEEN.to);
    colors.set([...colorOf(slot), 255], slot * 4);
  }
  const measure = ({ min, max }: Box): void => {
    Object.assign(min, { x: -50, y: 40, z: 0 });
    Object.assign(max, { x: 50, y: 40, z: 0 });
  };
  const lights = new FormationLights();
  lights.gather({ count, tweens, colors, marks: new Float32Array(count).fill(mark), measure });
  return lights;
}

const totalOf = ({ colors }: FormationLights, channel: number): number =>
  colors.reduce((sum, level, at) => (at % 3 === channel ? sum + level : sum), 0);

test("each side of a formation lights the ground in its own colour", () => {
  const { colors, places } = lightsOf(100, (slot) => (slot < 50 ? [255, 0, 0] : [0, 0, 255]));
  const [west, east] = [4, 7];
  expect([...colors.subarray(west * 3, west * 3 + 3)].map(Math.sign)).toEqual([1, 0, 0]);
  expect([...colors.subarray(east * 3, east * 3 + 3)].map(Math.sign)).toEqual([0, 0, 1]);
  expect([places[west * 4] < -30, places[east * 4] > 30, places[east * 4 + 1]]).toEqual([true, true, 40]);
});

test("a sample of a large swarm keeps its light, even where colours alternate", () => {
  const lights = lightsOf(8192, (slot) => (slot % 2 ? [255, 0, 0] : [0, 51, 0]));
  expect(totalOf(lights, 0) / 4096).toBeCloseTo(1, 1);
  expect(totalOf(lights, 1) / 4096).toBeCloseTo(0.2, 1);
});

test("lost drones give no light", () => {
  const lights = lightsOf(10, () => [255, 0, 0], MARK.lost);
  expect([totalOf(lights, 0), lights.places.every(Number.isFinite)]).toEqual([0, true]);
});
