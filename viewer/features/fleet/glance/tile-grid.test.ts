import fc from "fast-check";
import { expect, test } from "vitest";
import { TileGrid } from "./tile-grid.ts";

test("any fleet fits any panel, and a tile is found where it is drawn", () => {
  const sizePx = fc.integer({ min: 20, max: 1500 });
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 65_536 }), sizePx, sizePx, fc.nat(), (count, widthPx, heightPx, pick) => {
      const grid = new TileGrid(count, widthPx, heightPx, 1);
      expect(grid.columns * grid.rows).toBeGreaterThanOrEqual(count);
      expect(grid.widthPx).toBeLessThanOrEqual(widthPx);
      expect(grid.heightPx).toBeLessThanOrEqual(heightPx);
      const { xPx, yPx } = grid.cornerOf(pick % count);
      expect(grid.indexAt(xPx + grid.pitchPx / 2, yPx + grid.pitchPx / 2, [], 0)).toBe(pick % count);
    }),
  );
});

test("10,000 drones have tiles of their own in a dock, and beyond the last there is none", () => {
  const grid = new TileGrid(10_000, 282, 330, 1);
  expect(grid).toMatchObject({ pitchPx: 3, gapPx: 1, columns: 94, rows: 107 });
  expect(grid.indexAt(280, 320, [], 0)).toBe(-1);
});

test("among tiles smaller than a pixel, the most urgent mark is drawn large, and is what a click near it means", () => {
  const grid = new TileGrid(65_536, 282, 100, 1);
  const marks = new Uint8Array(65_536);
  [marks[0], marks[1], marks[2], marks[65_535]] = [3, 6, 4, 5];
  const badges = grid.badgesFor(marks);
  expect(grid.pitchPx).toBeLessThan(1);
  expect(grid.badgePx).toBeGreaterThanOrEqual(9);
  expect(badges.map(({ index }) => index)).toEqual([65_535, 1]);
  expect(badges[0].yPx + grid.badgePx).toBeLessThanOrEqual(100);
  expect([grid.indexAt(8, 8, badges, 0), grid.indexAt(18, 18, badges, 16)]).toEqual([1, 1]);
  expect(grid.indexAt(18, 18, badges, 0)).not.toBe(1);
});
