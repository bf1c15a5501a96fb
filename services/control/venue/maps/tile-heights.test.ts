import { expect, test } from "vitest";
import { tilePointOf, WORLD } from "#core/geo/web-mercator.ts";
import { plainTile } from "#kit/maps.ts";
import { sampleHeights } from "./tile-heights.ts";

/** Lossless, and all of the colour 128, 100, 128. */
const WEBP = Buffer.from("UklGRh4AAABXRUJQVlA4TBEAAAAvA8AAAAdQsgIWsP+BiOh/AAA=", "base64");
const MAP = { name: "Hills", heightEncoding: "terrarium", datum: "wgs84", bounds: WORLD };
const pngTile = (id, rgba) => ({ ...id, contentType: "image/png", bytes: plainTile(rgba) });

test("each point has the height of the finest tile that covers it, in PNG or WebP", async () => {
  const tiles = [
    pngTile({ z: 0, x: 0, y: 0 }, [128, 7, 0, 255]),
    { z: 1, x: 1, y: 0, contentType: "image/webp", bytes: WEBP },
  ];
  const grid = { bounds: { west: -10, south: 10, east: 10, north: 20 }, columns: 2, rows: 2 };
  expect([...(await sampleHeights(MAP, tiles, grid))]).toEqual([7, 100.5, 7, 100.5]);
});

test("a GCJ-02 map is read where it draws the place", async () => {
  const { x, y } = tilePointOf({ latitude: 39.908901, longitude: 116.397541 }, 20);
  const tiles = [pngTile({ z: 20, x: Math.floor(x), y: Math.floor(y) }, [1, 134, 170, 255])];
  const grid = { bounds: { west: 116.3913, south: 39.9075, east: 116.3913, north: 39.9075 }, columns: 1, rows: 1 };
  const heightIn = async (datum) =>
    (await sampleHeights({ ...MAP, heightEncoding: "terrainRgb", datum }, tiles, grid))[0];
  expect([await heightIn("gcj02"), await heightIn("wgs84")]).toEqual([1, Number.NaN]);
});
