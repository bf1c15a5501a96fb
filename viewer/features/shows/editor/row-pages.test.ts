import { expect, test } from "vitest";
import { findDrone, rowAt, rowCountOf, rowIndexOf } from "./outline.ts";
import { RowPages } from "./row-pages.ts";

const tracks = [
  { name: "All", droneIds: Array.from({ length: 65_536 }, (_, id) => id) },
  { name: "Empty", droneIds: [] },
  { name: "Solo", droneIds: [7] },
];

test("each track's row is followed by its sections, and a drone is found in the track that wins", () => {
  expect(rowCountOf(tracks)).toBe(65_540);
  expect(rowAt(tracks, 65_537)).toEqual({ track: 1, offset: -1, droneId: undefined });
  expect(rowAt(tracks, 65_540)).toBeUndefined();
  expect(findDrone(tracks, 7)).toEqual({ track: 2, droneId: 7 });
  expect(rowIndexOf(tracks, { track: 2, droneId: 7 })).toBe(65_539);
});

test("a quick scroll reads only where it starts and ends, and a new revision only what is in view", async () => {
  const offsets: number[] = [];
  const pages = new RowPages(async (_, { offset, limit }) => {
    offsets.push(offset);
    const ids = tracks[0].droneIds.slice(offset, offset + limit);
    const sections = ids.map((droneId) => ({ droneId, isRecording: false, keyCount: droneId, keyTimesS: [] }));
    return { revision: 1, total: 65_536, sections };
  });
  const row = (offset: number) => ({ track: 0, offset, droneId: offset });
  await Promise.all([0, 1000, 2000, 64_001].map((offset) => pages.want([row(offset)], 1)));
  await pages.want([row(64_001)], 1);
  expect(offsets).toEqual([0, 64_000]);
  expect(pages.detailsOf(row(64_001))?.keyCount).toBe(64_001);
  await pages.want([row(64_001)], 2);
  expect(offsets).toEqual([0, 64_000, 64_000]);
});
