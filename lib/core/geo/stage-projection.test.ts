import { readFileSync } from "node:fs";
import fc from "fast-check";
import geographiclib from "geographiclib-geodesic";
import { expect, test } from "vitest";
import { StageProjection } from "./stage-projection.ts";

const { WGS84 } = geographiclib.Geodesic;

/** How far the stage puts a place from where GeographicLib's geodesic from the anchor has it. */
function errorM(latitude, longitude, bearingDeg, distanceM) {
  const projection = new StageProjection({ latitude, longitude, altitudeM: 0 });
  const { lat2, lon2 } = WGS84.Direct(latitude, longitude, bearingDeg, distanceM);
  const bearingRad = (bearingDeg * Math.PI) / 180;
  return Math.hypot(
    projection.northM(lat2) - distanceM * Math.cos(bearingRad),
    projection.eastM(lon2) - distanceM * Math.sin(bearingRad),
  );
}

const degrees = (limit) => fc.integer({ min: -limit * 1e4, max: limit * 1e4 }).map((value) => value / 1e4);

test("within 200 m the stage agrees with GeographicLib to a centimetre, in both hemispheres and across ±180°", () => {
  const longitude = fc.oneof(degrees(180), fc.constantFrom(180, -180, 179.9995, -179.9995));
  fc.assert(
    fc.property(degrees(50), longitude, degrees(180), fc.nat(200), (...place) => errorM(...place) < 0.01),
    { numRuns: 1000 },
  );
});

test("the manual's table of errors is what GeographicLib gives", () => {
  const manual = readFileSync("docs/reference/aircraft.md", "utf8");
  const rows = [100, 500, 1000, 5000, 50_000].map((distanceM) => {
    const worstCm = (latitude) =>
      100 * Math.max(...Array.from({ length: 360 }, (_, bearingDeg) => errorM(latitude, 0, bearingDeg, distanceM)));
    return `| ${distanceM / 1000} km | ${[0, 20, 40, 60].map((latitude) => worstCm(latitude).toFixed(1)).join(" | ")} |`;
  });
  expect(manual).toContain(rows.join("\n"));
});

test("the distance to a far place is within 0.6% of the geodesic", () => {
  fc.assert(
    fc.property(
      degrees(90),
      degrees(180),
      degrees(90),
      degrees(180),
      (latitude, longitude, toLatitude, toLongitude) => {
        const { s12 } = WGS84.Inverse(latitude, longitude, toLatitude, toLongitude);
        const distanceM = new StageProjection({ latitude, longitude, altitudeM: 0 }).distanceM(toLatitude, toLongitude);
        return Math.abs(distanceM - s12) <= 0.006 * s12 + 1e-6;
      },
    ),
  );
});
