import { expect, test } from "vitest";
import { frameOf } from "#kit/frames.ts";
import { SIGN, TONES } from "#scene/coloring/bands.ts";
import { type Fleet, FleetTiles, TILE_MARKS } from "./tiles.ts";

const FLEET: Fleet = {
  frame: frameOf([
    { id: 1, placedAtMs: 5000, color: [255, 55, 0, 255] },
    { id: 2, placedAtMs: 5000, color: [255, 255, 255, 0] },
    { id: 3, placedAtMs: 1000 },
    { id: 4, placedAtMs: 1000 },
    { id: 65_535, placedAtMs: 5000 },
  ]),
  roster: { connectingIds: Uint16Array.of(7), lostIds: Uint16Array.of(9), colorlessIds: Uint16Array.of(65_535) },
  expectedIds: [Uint16Array.of(0, 1, 9)],
  alarmIds: [Uint16Array.of(4)],
  faultIds: [],
  coding: undefined,
  nowMs: 5000,
};

function tilesOf(fleet: Fleet) {
  const tiles = new FleetTiles();
  tiles.update(fleet);
  const markOf = (id: number) => TILE_MARKS[tiles.marks[tiles.indexOf(id)]];
  const rgbOf = (id: number) => [...new Uint8Array(tiles.colors.buffer, tiles.indexOf(id) * 4, 3)];
  return { tiles, markOf, rgbOf };
}

test("every drone that is heard or expected has a tile, with its most urgent mark", () => {
  const { tiles, markOf } = tilesOf(FLEET);
  expect(Array.from(tiles.ids.subarray(0, tiles.count), (id) => `${id} ${markOf(id)}`).join(", ")).toBe(
    "0 absent, 1 none, 2 none, 3 stale, 4 alarm, 7 absent, 9 lost, 65535 none",
  );
  expect(tiles.counts).toEqual({ connected: 3, stale: 2, lost: 1, absent: 2, alarm: 1 });
  expect(tiles.statusAt(tiles.indexOf(4))).toBe("stale");
  expect([...tiles.idsInAlarm()]).toEqual([4]);
  expect([tiles.markedBeside(0, 1), tiles.markedBeside(3, -1), tiles.markedBeside(6, 1)]).toEqual([3, 0, -1]);
});

test("a tile has its LED's colour as the stage draws it; an unlit one stays in sight, and an unreported one is grey", () => {
  const { rgbOf } = tilesOf(FLEET);
  expect(rgbOf(1)).toEqual([255, 128, 0]);
  expect(Math.min(...rgbOf(2))).toBeGreaterThan(30);
  expect(rgbOf(65_535)).toEqual(TONES.unknown.rgb);
});

test("while the stage is coloured by a value, tiles take its colour and its sign", () => {
  const tints = Uint8Array.of(...TONES.best.rgb, SIGN.none, ...TONES.error.rgb, SIGN.square);
  const { markOf, rgbOf } = tilesOf({ ...FLEET, coding: { tints, slotOf: (id) => (id === 1 ? 0 : 1) } });
  expect([rgbOf(1), rgbOf(65_535)]).toEqual([TONES.best.rgb, TONES.error.rgb]);
  expect([1, 2, 3].map(markOf)).toEqual(["none", "error", "stale"]);
});

test("a faulty aircraft is marked in any colouring, even if it has no position, and keeps its status", () => {
  const best = { tints: Uint8Array.of(...TONES.best.rgb, SIGN.none), slotOf: () => 0 };
  for (const coding of [undefined, best]) {
    const { tiles, markOf } = tilesOf({ ...FLEET, coding, faultIds: [Uint16Array.of(1, 4, 7)] });
    expect([1, 2, 4, 7].map(markOf)).toEqual(["fault", "none", "alarm", "fault"]);
    expect(tiles.counts).toEqual(tilesOf(FLEET).tiles.counts);
  }
});

test("nothing is redrawn until a tile changes", () => {
  const { tiles } = tilesOf(FLEET);
  const { revision } = tiles;
  tiles.update({ ...FLEET, nowMs: 6000 });
  expect(tiles.revision).toBe(revision);
  tiles.update({ ...FLEET, nowMs: 8000 });
  expect(tiles.revision).toBe(revision + 1);
});
