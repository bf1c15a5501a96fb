import { expect, test } from "vitest";
import { venue } from "#contract/api/venue-schemas.ts";
import { changeStoredVenue, correctAltitude, georeferenceVenue, placeVenue } from "./georeference.ts";
import { checkNewPlaces, EMPTY_VENUE } from "./venue-rules.ts";

const HERE = { latitude: 46.5, longitude: 7.5, altitudeM: 500 };
/** 111.16 m north, and 20 m up. */
const UPHILL = { latitude: 46.501, longitude: 7.5, altitudeM: 520 };
const FAR = { latitude: -33.9, longitude: 151.2, altitudeM: 10 };
const seat = (x) => ({ name: "Box", positionCm: { x, y: 0, z: 170 } });
const FLAT = { ...EMPTY_VENUE, seats: [seat(0)] };
const HILLY = {
  ...FLAT,
  terrain: { assetId: "hills", centreCm: { x: 0, y: 0 }, widthM: 1000, bearingDeg: 0, lowM: -50, highM: 50 },
};

test("on flat ground a seat keeps its place on Earth and its height on stage", () => {
  const [{ positionCm }] = placeVenue(georeferenceVenue(FLAT, HERE), UPHILL).seats;
  expect(positionCm).toEqual({ x: expect.closeTo(-11_116, 0), y: 0, z: 170 });
});

test("a move on the terrain keeps heights above the sea, and a corrected altitude keeps them on stage", () => {
  const stored = georeferenceVenue(HILLY, HERE);
  expect(placeVenue(stored, UPHILL)).toMatchObject({ terrain: { lowM: -70 }, seats: [{ positionCm: { z: -1830 } }] });
  const corrected = { ...HERE, altitudeM: 506 };
  expect(placeVenue(stored, corrected)).toEqual(HILLY);
  expect(placeVenue(correctAltitude(stored, corrected), UPHILL).terrain.lowM).toBe(-64);
});

test("a venue that the anchor has left behind can be stored, sent back and returned to", () => {
  const stored = georeferenceVenue(HILLY, HERE);
  const { seats, terrain } = placeVenue(stored, FAR);
  expect(terrain.lowM).toBe(-50);
  checkNewPlaces({ seats, terrain }, placeVenue(stored, FAR));
  expect(() => checkNewPlaces({ seats }, HILLY)).toThrow(/^seats\[0\]\.positionCm\.x is .* Give a number from/);
  const changed = changeStoredVenue(stored, { seats, terrain }, { current: FAR, latest: FAR });
  expect(venue.parse(changed.venue).seats).toEqual(seats);
  expect(placeVenue(changed, HERE).seats[0].positionCm).toEqual({
    ...{ x: expect.closeTo(0, 1), y: expect.closeTo(0, 1), z: 170 },
  });
});

test("what is placed while there is no anchor stays on stage, and the rest stays on Earth", () => {
  const changed = changeStoredVenue(
    georeferenceVenue(FLAT, HERE),
    { points: [seat(500)] },
    { current: undefined, latest: HERE },
  );
  const { points, seats } = placeVenue(changed, UPHILL);
  expect(points).toEqual([seat(500)]);
  expect(seats[0].positionCm.x).toBeCloseTo(-11_116, 0);
});

test("terrain with true heights keeps them above the sea, however the anchor changes", () => {
  const stored = georeferenceVenue({ ...HILLY, terrain: { ...HILLY.terrain, hasTrueHeights: true } }, HERE);
  const corrected = { ...HERE, altitudeM: 506 };
  const next = correctAltitude(stored, corrected);
  expect(placeVenue(next, corrected)).toMatchObject({ terrain: { lowM: -56, highM: 44 }, seats: FLAT.seats });
  expect([UPHILL, FAR, HERE].map((anchor) => placeVenue(next, anchor).terrain.lowM)).toEqual([-70, 440, -50]);
});
