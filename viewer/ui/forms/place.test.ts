import { expect, test } from "vitest";
import { placeFromText } from "./place.ts";

test.each([
  ["39.9042, 116.4074", 39.9042, 116.4074],
  [" (−33.5\t-70) ", -33.5, -70],
  ["３９.５，１１６", 39.5, 116],
  ["33.86° S 151.21° E", -33.86, 151.21],
  ["40.7n,74w", 40.7, -74],
])("%j is read as a place", (text, latitude, longitude) => {
  expect(placeFromText(text)).toEqual({ latitude, longitude });
});

test.each(["", "39.9", "39,9, 116,4", "116 E, 39 N", "-33 S, 151 E", "39°54'15\" 116°24'", "0x10, 5"])(
  "%j is not guessed at",
  (text) => {
    expect(placeFromText(text)).toBeUndefined();
  },
);
