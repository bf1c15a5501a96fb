import { expect, test } from "vitest";
import { DmxBlockEncoder, decodeBlock, levelsAt } from "#formats/dmx/dmx-block.ts";
import { RecentEntries } from "./recent-entries.ts";

const frameOf = (drones, isCut = false) => ({ kind: "frame", frame: { columns: { bytes: drones * 26 }, isCut } });
const timesOf = (list, kind) => list.filter(({ entry }) => entry.kind === kind).map(({ atMs }) => atMs);

test("it keeps every entry of the span, after what stood when that began", () => {
  const recent = new RecentEntries(30_000);
  for (const atMs of [0, 1]) for (const kind of ["status", "gap", "future"]) recent.add({ kind }, atMs);
  for (let atMs = 20; atMs <= 60_000; atMs += 20) recent.add(frameOf(500), atMs);
  recent.add({ kind: "future" }, 60_000);
  const list = recent.list(60_000);
  expect(list[0]).toMatchObject({ entry: { kind: "status" }, atMs: 1 });
  expect([timesOf(list, "frame").length, timesOf(list, "gap"), timesOf(list, "future")]).toEqual([1501, [], [60_000]]);
});

test.each([10_000, 65_536])("of %i aircraft it keeps the whole span in bounded memory, with its cuts", (drones) => {
  const recent = new RecentEntries(30_000);
  for (let atMs = 0; atMs <= 90_000; atMs += 20) {
    recent.add(frameOf(drones, atMs === 70_020), atMs);
    if (atMs % 500 === 0) recent.add({ kind: "aircraft", bytes: drones * 200 }, atMs);
    expect(recent.bytes).toBeLessThanOrEqual(128 * 2 ** 20);
  }
  const list = recent.list(90_000);
  const times = [60_000, ...timesOf(list, "frame")];
  expect(Math.max(...times.slice(1).map((atMs, index) => atMs - times[index]))).toBeLessThan(1000);
  expect([times.at(-1), timesOf(list, "aircraft").at(-1)]).toEqual([90_000, 90_000]);
  expect(list.filter(({ entry }) => entry.frame?.isCut)).toHaveLength(1);
});

test("kept short, it frees the rest but for what stands, and then fills again", () => {
  const recent = new RecentEntries(30_000);
  const fill = (fromMs, toMs) => {
    for (let atMs = fromMs; atMs < toMs; atMs += 100) recent.add(frameOf(10), atMs);
    return timesOf(recent.list(toMs), "frame")[0];
  };
  recent.add({ kind: "limits" }, 0);
  recent.keptMs = 5000;
  expect([fill(0, 20_000), timesOf(recent.list(20_000), "limits")]).toEqual([15_000, [0]]);
  recent.keptMs = 30_000;
  expect(fill(20_000, 60_000)).toBe(30_000);
});

test("of more DMX than fits, a level is the one that was heard or is unknown, and a look that stood is kept", () => {
  const recent = new RecentEntries(30_000);
  const encoder = new DmxBlockEncoder(({ startS, data }) =>
    recent.add({ kind: "dmx", atMs: startS * 1000, data }, (startS + 1) * 1000),
  );
  const seconds = [...Array(16).keys(), 25, 26];
  for (const second of seconds) {
    const slots = new Uint8Array(512).fill(second);
    encoder.add(second, new Map(Array.from({ length: 4000 }, (_, universe) => [universe, slots])));
    encoder.flush();
  }
  const blocks = recent.list(27_000).map(({ entry }) => ({ startS: entry.atMs / 1000, data: entry.data }));
  const steps = blocks.flatMap(decodeBlock);
  const levelAt = (timeS) => levelsAt(steps, timeS).get(1)?.[0];
  const known = seconds.filter((second) => levelAt(second + 0.5) !== undefined);
  expect(known.map((second) => levelAt(second + 0.5))).toEqual(known);
  expect(known.length).toBeGreaterThan(8);
  expect(known.length).toBeLessThan(14);
  expect(levelAt(24)).toBe(15);
  expect(recent.bytes).toBe(blocks.reduce((sum, { data }) => sum + 1024 + "dmx".length + 8 + data.length, 0));
});
