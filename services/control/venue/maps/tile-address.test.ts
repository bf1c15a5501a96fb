import { expect, test } from "vitest";
import { checkTileAddress, tileUrlOf } from "./tile-address.ts";

test.each([
  ["https://{s}.tiles.test/{z}/{x}/{y}{r}.png", "https://a.tiles.test/3/3/5.png"],
  ["https://t{s}.tiles.test/?l={TileMatrix}&c={TileCol}&r={TileRow}", "https://t1.tiles.test/?l=3&c=3&r=5"],
  ["https://{switch:b,c}.tiles.test/{zoom}/{x}/{-y}", "https://b.tiles.test/3/3/2"],
  [" https://m{1-4}.tiles.test/%7Bz%7D/%7Bx%7D/%7By%7D ", "https://m1.tiles.test/3/3/5"],
  ["https://tiles.test/a{quadkey}.jpeg", "https://tiles.test/a213.jpeg"],
])("%s is filled in", (template, url) => {
  expect(checkTileAddress(template)).toBe(new URL(url).host);
  expect(tileUrlOf(template, { z: 3, x: 3, y: 5 }).href).toBe(url);
});

test.each([
  ["https://tiles.test/3/3/5.png", /not a tile address/],
  ["https://tiles.test/page#{z}/{x}/{y}", /not a tile address/],
  ["https://h{x}.tiles.test/{z}/{x}/{y}", /not a tile address/],
  ["ftp://tiles.test/{z}/{x}/{y}", /not a tile address/],
  ["https://tiles.test/{z}/{x}/{y}?key={apikey}", /still has \{apikey\}/],
  ["https://tiles.test/{z}/{x}/{y}.pbf", /vector/],
])("%s is refused", (template, cause) => {
  expect(() => checkTileAddress(template)).toThrow(cause);
});
