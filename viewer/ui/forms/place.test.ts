import { expect, test } from "vitest";
import { locationFromText, pastedPlace, placeFromText, withDatum } from "./place.ts";

const near = (latitude, longitude) => ({
  latitude: expect.closeTo(latitude, 5),
  longitude: expect.closeTo(longitude, 5),
});

test.each([
  ["39.9042, 116.4074", 39.9042, 116.4074],
  [" (−33.5\t-70) ", -33.5, -70],
  ["３９.５，１１６", 39.5, 116],
  ["33.86° S 151.21° E", -33.86, 151.21],
  ["40.7n,74w", 40.7, -74],
  ["116 E, 39 N", 39, 116],
  ["116.4074,39.9042", 39.9042, 116.4074],
  ["87.6,43.8", 43.8, 87.6],
  ["78.2, 29.5", 78.2, 29.5],
  [`33°51'36.0"S 151°12'36.0"E`, -33.86, 151.21],
  ["51° 30′ 36″ N, 0° 7′ 30″ W", 51.51, -0.125],
  ["-0°30', 36°6'", -0.5, 36.1],
  ["N 47° 22.500' E 008° 33.000'", 47.375, 8.55],
  ["东经116度24分，北纬39度54分", 39.9, 116.4],
  ["https://www.google.com/maps/@47.37,8.54,17z", 47.37, 8.54],
  ["https://www.google.com/maps/place/Park/@47.3,8.5,17z/data=!3m1!3d47.37!4d-8.54", 47.37, -8.54],
  ["https://maps.apple.com/?ll=47.37%2C8.54", 47.37, 8.54],
  ["https://www.openstreetmap.org/#map=17/47.37/8.54", 47.37, 8.54],
  ["geo:47.37,8.54?z=17", 47.37, 8.54],
  ["39.908901, 116.397541 GCJ-02", 39.9075, 116.3913],
  ["https://uri.amap.com/marker?position=114.063014,22.540383", 22.5431, 114.0579],
  ["37.5665, 126.978 GCJ-02", 37.5665, 126.978],
])("%j is read as a place", (text, latitude, longitude) => {
  expect(placeFromText(text)).toEqual(near(latitude, longitude));
});

test.each([
  ...["", "39.9", "39,9, 116,4", "39 N, 116 N", "-33 S, 151 E", "39°64' 116°24'", "0x10, 5", "39°54'"],
  ...["https://maps.app.goo.gl/abc", "https://map.baidu.com/@12958160.97,4825907.72,12z"],
])("%j is not guessed at", (text) => {
  expect(placeFromText(text)).toBeUndefined();
});

test("the datum is asked for in China only", () => {
  const isAsked = (text) => pastedPlace(text).datum !== undefined;
  const inside = [
    "31.23,121.47",
    "18.25,109.5",
    "39.47,75.99",
    "29.65,91.1",
    "50.24,127.5",
    "40.12,124.38",
    "24.48,118.09",
  ];
  const outside = [
    "37.57,126.98",
    "28.6,77.2",
    "21.03,105.85",
    "47.92,106.92",
    "33.59,130.4",
    "27.7,85.3",
    "47.37,8.54",
  ];
  expect([...inside, ...outside].filter(isAsked)).toEqual(inside);
});

test("a chosen datum replaces the last, and leaves an altitude alone", () => {
  const shifted = withDatum(withDatum("39.908901, 116.397541, 50", "wgs84"), "gcj02");
  expect(locationFromText(shifted).split(",").map(Number)).toEqual(
    [39.9075, 116.3913, 50].map((n) => expect.closeTo(n, 5)),
  );
  expect(locationFromText(withDatum(shifted, "wgs84"))).toBe("39.908901,116.397541,50");
});
