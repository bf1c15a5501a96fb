import { expect, test } from "vitest";
import { complaintOf, isWorthRetrying } from "./trouble.ts";

const place = { latitude: 47, longitude: 8, radiusM: 500, groundM: 400, topM: 450 };
const anchorAt = (latitude: number) => ({ latitude, longitude: 8, altitudeM: 400 });

test.each<[string, Parameters<typeof complaintOf>, RegExp]>([
  ["its server hangs", [{ kind: "timedOut" }, undefined, anchorAt(47)], /did not answer for 10 s. Check the address/],
  ["there is no anchor", [undefined, place, null], /need an anchor/],
  ["the anchor is 110 km away", [undefined, place, anchorAt(48)], /too far from the anchor/],
  ["it is not georeferenced", [undefined, "notOnEarth", null], /no place on the Earth/],
])("a tileset is missing when %s", (_, given, pattern) => {
  expect(complaintOf(...given)?.()).toMatch(pattern);
});

test("a tileset that reaches the anchor is not missing, however far its centre is", () => {
  expect(complaintOf(undefined, { ...place, radiusM: 120_000 }, anchorAt(48))).toBeUndefined();
  expect(complaintOf(undefined, "worldwide", anchorAt(48))).toBeUndefined();
});

test("tiles are fetched again after a server's error, but not when they are absent", () => {
  expect([503, 404].map((httpStatus) => isWorthRetrying({ kind: "brokenTiles", httpStatus }))).toEqual([true, false]);
});
