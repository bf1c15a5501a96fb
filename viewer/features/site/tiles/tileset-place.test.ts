import { expect, test } from "vitest";
import { ecefOf } from "#kit/scenery.ts";
import { courseTo, type TilesetPlace, whereaboutsOf } from "./tileset-place.ts";

const RADIANS = Math.PI / 180;
const near = (numbers: Record<string, number>) =>
  Object.fromEntries(Object.entries(numbers).map(([name, value]) => [name, expect.closeTo(value, 3)]));

test("a box is placed by its transform, and its bottom is taken for the ground", () => {
  // East, north and up at 0° N 90° E, at twice the size.
  const transform = [-2, 0, 0, 0, 0, 0, 2, 0, 0, 2, 0, 0, ...ecefOf(0, 90, 400), 1];
  const box = [0, 0, 10, 100, 0, 0, 0, 100, 0, 0, 0, 15];
  expect(whereaboutsOf({ transform, boundingVolume: { box } })).toMatchObject(
    near({ latitude: 0, longitude: 90, groundM: 390, topM: 450 }),
  );
});

test("a sphere may be given in ECEF itself", () => {
  expect(whereaboutsOf({ boundingVolume: { sphere: [...ecefOf(-33.86, 151.21, 25), 40] } })).toEqual(
    near({ latitude: -33.86, longitude: 151.21, radiusM: 40, groundM: 25, topM: 65 }),
  );
});

test("a region ignores the transform, and may cross the 180th meridian", () => {
  const region = [...[179.99, -16.81, -179.97, -16.79].map((angleDeg) => angleDeg * RADIANS), 52, 90];
  const transform = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 5000, 0, 0, 1];
  expect(whereaboutsOf({ transform, boundingVolume: { region } })).toMatchObject(
    near({ latitude: -16.8, longitude: -179.99, groundM: 52 }),
  );
});

test.each([
  ["local coordinates", { box: [0, 0, 0, 50, 0, 0, 0, 50, 0, 0, 0, 5] }, "notOnEarth"],
  ["a map projection", { sphere: [2_683_000, 1_248_000, 400, 500] }, "notOnEarth"],
  ["no volume", {}, "notOnEarth"],
  ["a box around the globe", { box: [0, 0, 0, 7e6, 0, 0, 0, 7e6, 0, 0, 0, 7e6] }, "worldwide"],
  ["a region around the globe", { region: [-Math.PI, -Math.PI / 2, Math.PI, Math.PI / 2, 0, 9000] }, "worldwide"],
])("a tileset with %s has no centre to anchor at", (_, boundingVolume, expected) => {
  expect(whereaboutsOf({ boundingVolume })).toBe(expected);
});

test("the course follows the great circle", () => {
  const newYork = { latitude: 40.64, longitude: -73.78 } as TilesetPlace;
  const { distanceM, bearingDeg } = courseTo(newYork, { latitude: 51.47, longitude: -0.45, altitudeM: 0 });
  expect(distanceM / 1000).toBeCloseTo(5540, -1);
  expect(bearingDeg).toBeCloseTo(288, 0);
});
