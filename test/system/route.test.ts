import { readFile, symlink, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { PNG } from "pngjs";
import { expect, test } from "vitest";
import { useFolder, useStage } from "#kit/fixtures.ts";
import { swarmstage } from "#kit/program.ts";

const FIXES = [0, 1, 2].map((step) => `<rtept lat="${47 + step / 2000}" lon="8"><ele>400</ele></rtept>`);
const GPX = Buffer.from(`<gpx><rte><name>Survey</name>${FIXES.join("")}</rte></gpx>`);
/** White all over. */
const PLATEAU = PNG.sync.write({ width: 2, height: 2, data: Buffer.alloc(16, 255) });

const inFolder = (name) => join(folder, name);

const [stage, folder] = [await useStage(), await useFolder()];
await Promise.all([writeFile(inFolder("in.gpx"), GPX), writeFile(inFolder("plateau.png"), PLATEAU)]);
await symlink(inFolder("in.gpx"), inFolder("link.json"));

test("a preview stores nothing, and a route is an ordinary show", async () => {
  const { api } = stage;
  for (const { id } of (await api.getShows()).shows) await api.deleteShow(id);
  await expect(api.previewRoute(GPX)).rejects.toMatchObject({ status: 422, message: expect.stringMatching(/speed/) });
  const { route, before, after } = await api.previewRoute(GPX, { speedMps: 5, spline: false });
  expect(route).toMatchObject({ pointsBefore: 3, pointsAfter: 2, lengthM: expect.closeTo(111.2, 1) });
  expect([before.timesS, before.northM.at(-1), after.northM.at(-1)]).toEqual([null, 111.17, 111.17]);
  expect((await api.getShows()).shows).toEqual([]);

  const show = await api.createRoute(GPX, { speedMps: 5, spline: false });
  expect(show).toMatchObject({ name: "Survey", droneCount: 1, route, location: { latitude: 47, altitudeM: 400 } });
  expect((await api.getShows()).shows.map(({ id }) => id)).toEqual([show.id]);
});

test("a route holds its height above the venue's terrain", async () => {
  const { id } = await stage.api.addAsset(PLATEAU, { kind: "heightMap", filename: "plateau.png" });
  await stage.api.patchVenue({ terrain: { assetId: id, widthM: 500, lowM: 0, highM: 30 } });
  const { after } = await stage.api.previewRoute(GPX, { speedMps: 5, aboveTerrainM: 12 });
  expect(new Set(after.upM)).toEqual(new Set([42]));
});

test("terrain with true heights lies under a route on Earth, and a far track is told where it starts", async () => {
  const { api } = stage;
  // It rises by 10 m for each 100 m to the north, and is 400 m above the sea at the anchor.
  const body = { widthM: 600, heightsM: [420, 400, 380].map((heightM) => [heightM, heightM, heightM]) };
  await expect(api.makeTerrain({ body })).rejects.toMatchObject({ details: { code: "terrainNeedsAnchor" } });
  const anchor = { latitude: 46.9995, longitude: 8, altitudeM: 400 };
  await api.setAnchor(anchor);
  expect((await api.makeTerrain({ body })).terrain).toMatchObject({ lowM: -20, hasTrueHeights: true });

  const options = { speedMps: 5, aboveTerrainM: 12 };
  const { after } = await api.previewRoute(GPX, options);
  expect([after.northM[0], after.upM[0]]).toEqual([expect.closeTo(55.6, 1), expect.closeTo(17.56, 1)]);
  const own = await api.previewRoute(GPX, { ...options, anchor: "47,8,300" });
  expect([own.after.northM[0], own.after.upM[0]]).toEqual([0, expect.closeTo(117.56, 1)]);
  expect((await api.createRoute(GPX, options)).placement.origin).toEqual(anchor);

  await api.setAnchor({ latitude: -33.9, longitude: 151.2, altitudeM: 10 });
  await expect(api.previewRoute(GPX, options)).rejects.toMatchObject({
    details: { code: "flightPathFarFromSite", trackStart: "47,8,400" },
  });
  expect(await api.getGeoid({ query: { latitude: 51.5007, longitude: -0.1246 } })).toEqual({
    geoidOffsetM: expect.closeTo(45.96, 1),
  });
});

test("the command writes a document that the library takes, and never over its input", async () => {
  const route = (out, ...flags) => swarmstage(["route", inFolder("in.gpx"), "--out", inFolder(out), ...flags]);
  const terrain = ["--terrain", inFolder("plateau.png"), "--terrain-width", "500", "--terrain-high", "30"];
  const runs = [
    route("show.json", "--speed", "5", "--json", "--above-terrain", "12", ...terrain),
    route("untimed.json"),
    route("link.json", "--speed", "5"),
    route("show.skyc", "--speed", "5"),
    route("level.json", "--speed", "5", "--above-terrain", "12", ...terrain.slice(2)),
  ];
  expect(await Promise.all(runs.map(({ exited }) => exited))).toEqual([0, 1, 1, 1, 1]);
  expect(runs[1].stderr).toMatch(/no times.*--speed/);
  expect(runs[3].stderr).toMatch(/ends in \.json/);
  expect(runs[4].stderr).toMatch(/Give it as --terrain/);
  expect(await readFile(inFolder("in.gpx"))).toEqual(GPX);

  const document = JSON.parse(await readFile(inFolder("show.json"), "utf8"));
  expect(document.tracks[0].sections[0].curves.z[0].value).toBe(4200);
  expect((await stage.api.createShow(document)).durationS).toBe(JSON.parse(runs[0].stdout).durationS);
});
