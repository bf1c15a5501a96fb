import { Box3 } from "three";
import { expect, test } from "vitest";
import { MARK, TWEEN } from "./shown-swarm.ts";
import { leaveOutStrays, widen } from "./strays.ts";

type Place = [x: number, y: number, z: number];

/** A square wall of drones a metre apart, 20 m up. */
function wall(count: number, eastM = 0): Place[] {
  const side = Math.ceil(Math.sqrt(count));
  return Array.from({ length: count }, (_, at) => [eastM + (at % side), 20 + Math.floor(at / side), 0]);
}

const east = (...placesM: number[]): Place[] => placesM.map((eastM) => [eastM, 20, 0]);

function measure(places: Place[], { hadStrays = false, hidden = 0 } = {}) {
  const tweens = new Float32Array(places.length * TWEEN.stride);
  const marks = new Float32Array(places.length).fill(MARK.hidden, 0, hidden);
  const boxM = new Box3();
  places.forEach((place, slot) => {
    tweens.set(place, slot * TWEEN.stride + TWEEN.to);
    if (slot >= hidden) widen(boxM, tweens, slot);
  });
  const drones = { count: places.length, tweens, marks };
  const strays = leaveOutStrays(drones, MARK.stale, places.length - hidden, boxM, hadStrays);
  return { strays: strays.length, widthM: boxM.max.x - boxM.min.x };
}

test.each<[string, Place[], number, number]>([
  ["one of 41", [[0, 0, 2000], ...wall(40)], 1, 6],
  ["strays on every side", [...wall(49), ...east(-900, 700), [0, 4000, 0], [0, -500, 0]], 4, 6],
  ["strays that lead away in steps", [...wall(49), ...east(100, 300, 900, 2700)], 4, 6],
  ["one of three", east(0, 5, 2000), 1, 5],
  ["two of seven", east(0, 1, 2, 3, 4, 5000, 5001), 2, 4],
  ["300 of 65,536", [...east(...Array(300).fill(9e4)), ...wall(65_236)], 300, 255],
  ["one beyond two groups", [...wall(36), ...wall(16, 500), ...east(9000)], 1, 503],
  ["one beyond a large group and a small one", [...wall(10_000), ...wall(121, 900), ...east(9e4)], 1, 910],
])("%s: the box holds exactly the rest", (_, places, strays, widthM) => {
  expect(measure(places)).toEqual({ strays, widthM });
});

test.each<[string, Place[]]>([
  ["two drones far apart", east(0, 5000)],
  ["one of a small fleet on a flight of its own", east(0, 2, 4, 250)],
  ["a survey by five", east(0, 400, 800, 1200, 1600)],
  ["two equal groups", [...wall(20), ...wall(20, 2000)]],
  ["a group of 8 beside one of 40", [...wall(40), ...wall(8, 2000)]],
  ["a group of 800 beside one of 60,000", [...wall(60_000), ...wall(800, 5000)]],
  ["a lone drone high over the others", [...wall(40), [0, 120, 0]]],
  ["nothing", []],
])("%s: no strays", (_, places) => {
  expect(measure(places).strays).toBe(0);
});

test("hidden drones are neither strays nor company for one", () => {
  expect(measure([...wall(1000, 2000), ...east(2000), ...wall(40)], { hidden: 1000 })).toEqual({
    strays: 1,
    widthM: 6,
  });
});

test("a stray that wavers at the limit stays one", () => {
  const straysAt = (eastM: number, hadStrays: boolean) => measure([...wall(49), ...east(eastM)], { hadStrays }).strays;
  expect([straysAt(64, false), straysAt(68, false), straysAt(64, true), straysAt(50, true)]).toEqual([0, 1, 1, 0]);
});
