import { expect, test } from "vitest";
import { geoidOffsetAt } from "./geoid.ts";

test.each([
  [39.9075, 116.3913, -9.92],
  [51.5007, -0.1246, 45.96],
  [40.6892, -74.0445, -32.87],
])("at %d, %d sea level lies %d m above the ellipsoid, as PROJ has it", (latitude, longitude, offsetM) => {
  expect(Math.abs(geoidOffsetAt({ latitude, longitude }) - offsetM)).toBeLessThan(0.011);
});

test("the poles and the date line have an offset", () => {
  for (const latitude of [-90, 0, 90]) {
    expect(geoidOffsetAt({ latitude, longitude: 180 })).toBeCloseTo(geoidOffsetAt({ latitude, longitude: -180 }), 1);
  }
});
