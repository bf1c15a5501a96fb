import { expect, test } from "vitest";
import { detailsOf, importWith } from "#kit/import.ts";
import { danceOf, drotekFile } from "#kit/import-samples.ts";
import { drotek } from "./drotek.ts";

const STILL = [[0, 0, 0, 0]];
const read = (...dances: unknown[]) => importWith(drotek, { "show.json": drotekFile(...dances) });

test.each([
  { version: 1, twoSeconds: 2000, scale: 1 },
  { version: 2, twoSeconds: 48, scale: 1 },
  { version: 3, twoSeconds: 48, scale: 2 },
  { version: 4, twoSeconds: 48, scale: 3 },
])("version $version flies north, east and up by its clock and scale", async ({ version, twoSeconds, scale }) => {
  const { at } = await read(danceOf(version, [...STILL, [twoSeconds, 100, -200, -600]], [], scale));
  expect(at(0, 1).positionCm).toEqual([50 * scale, -100 * scale, 300 * scale]);
});

test.each([
  { startS: 0, groundCm: 0, topCm: 800, heightsCm: [50, 100, 450, 800, 900] },
  { startS: 5, groundCm: 40, topCm: 140, heightsCm: [90, 140, 140, 140, 240] },
])("a take-off at $startS s climbs 1 m in 3 s, and the rest in 7 s", async ({ startS, groundCm, topCm, heightsCm }) => {
  const events = [groundCm, topCm, topCm + 500].map((upCm, i) => [(startS + 10 * i) * 24, 0, 0, -upCm]);
  const { at } = await read(danceOf(3, events));
  expect([1.5, 3, 6.5, 10, 12].map((timeS) => at(0, startS + timeS).positionCm[2])).toEqual(heightsCm);
});

test("a light is off until its first event, then holds or fades, with white mixed in", async () => {
  const colors = [
    [24, 200, 0, 0, 0],
    [48, 0, 100, 0, 0x80],
    [96, 0, 0, 250, 10],
  ];
  const { at, warnings } = await read(danceOf(3, STILL, colors));
  expect([0.5, 1.5, 3, 4].map((timeS) => at(0, timeS).rgb.join())).toEqual([
    "0,0,0",
    "200,0,0",
    "10,60,128",
    "20,20,255",
  ]);
  expect(detailsOf(warnings).join()).toContain("white LED");
});

test.each([
  [[1, 2, 3], "show.families[1].drones[0].dance does not begin like a dance"],
  [danceOf(3, STILL).slice(0, -1), "show.families[1].drones[0].dance is cut short"],
  [danceOf(3, []), "show.families[1].drones[0].dance has no positions"],
  [[170, 300], "show.families[1] is not a list of drones"],
  [danceOf(3, [[24, 0, 0, 0], ...STILL]), "Drone 1 goes back from 1 s to 0 s"],
])("a broken dance is refused with its place (%#)", async (dance, cause) => {
  await expect(read(danceOf(3, STILL), dance)).rejects.toThrow(`show.json: ${cause}`);
});

test("JSON that is cut short is refused with the file's name", async () => {
  const files = { "show.json": drotekFile(danceOf(3, STILL)).slice(0, -9) };
  await expect(importWith(drotek, files)).rejects.toThrow("show.json: The document is not valid JSON");
});
