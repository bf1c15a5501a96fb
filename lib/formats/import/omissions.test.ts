import { readFile } from "node:fs/promises";
import { describe, expect, test } from "vitest";
import { csvMessages } from "#contract/messages/csv-import.ts";
import { FenceSet } from "#engines/safety/fences/fence-set.ts";
import { corpusPath, describeWithCorpus } from "#kit/corpus.ts";
import { limitsOfFile, showFencesFromStage } from "#model/limits/file-limits.ts";
import { memoryFileSet, openFileSet } from "../files/open-file-set.ts";
import { readShow } from "./read-show.ts";

async function read(files) {
  const saved = Object.entries(files).map(([path, content]) => [
    path,
    typeof content === "string" || content instanceof Uint8Array ? content : JSON.stringify(content),
  ]);
  return readShow(await memoryFileSet(Object.fromEntries(saved)));
}
const codesOf = async (files) => (await read(files)).omissions.map(({ code }) => code);
const drone = (from, to, more = {}, controls = []) => ({
  settings: {
    trajectory: {
      version: 1,
      points: [
        [0, from, []],
        [60, to, controls],
      ],
    },
    ...more,
  },
});
const skyc = (settings, ...drones) => ({
  version: 1,
  settings,
  swarm: { drones: drones.length > 0 ? drones : [drone([0, 0, 0], [0, 0, 10])] },
});
const box = (isInclusion, x0, y0, x1, y1) => ({
  isInclusion,
  points: [
    [x0, y0],
    [x1, y0, 9],
    [x1, y1],
    [x0, y1],
    [x0, y0],
  ],
});
const CSV = "Time [msec],x [m],y [m],z [m]\n0,0,0,0\n1000,0,0,1\n";

describe("a .skyc's geofence", () => {
  const fencesOf = async (geofence, ...drones) => (await read({ "a.json": skyc({ geofence }, ...drones) })).show.fences;
  const allows = (fences, ...points) =>
    points.map(
      ([northM, eastM, upM = 5]) => new FenceSet(fences).clearanceCm(northM * 100, eastM * 100, upM * 100) >= 0,
    );

  test("is read in the show's axes, in which y is west", async () => {
    const fences = await fencesOf({
      polygons: [box(true, -10, -10, 20, 40), box(false, 5, 20, 10, 30)],
      maxAltitude: 30,
    });
    expect(allows(fences, [0, -35], [0, 35], [7, -25], [0, 0, 31])).toEqual([true, false, false, false]);
    expect(fences.map(({ pointsCm }) => pointsCm.length)).toEqual([4, 4]);
  });

  test("moves with the show, and back", async () => {
    const fences = await fencesOf({ polygons: [box(true, 0, -5, 50, 5)], maxAltitude: 30 });
    const motion = { turnDeg: 90, shiftCm: [10_000, 0, 2000] };
    const placed = limitsOfFile({ fences }, motion).fences;
    expect(allows(placed, [100, 45, 49], [100, 45, 51], [45, 0])).toEqual([true, false, false]);
    expect(showFencesFromStage(placed, motion)).toEqual(fences);
  });

  test("trims its polygons to its greatest distance, which is a circle without them", async () => {
    const trimmed = await fencesOf({ polygons: [box(true, -10, -10, 100, 10)], maxDistance: 50 });
    expect(allows(trimmed, [49.9, 0], [50.1, 0], [0, 20])).toEqual([true, false, false]);
    expect(allows(await fencesOf({ maxDistance: 50 }), [0, 49.9], [0, 50.1])).toEqual([true, false]);
  });

  test("gives its ceiling to the limits if it has no keep-in", async () => {
    const { header } = await read({
      "a.json": skyc({ validation: { maxAltitude: 100 }, geofence: { maxAltitude: 40 } }),
    });
    expect(header.limits).toEqual({ maxAltitudeM: 40 });
  });
});

const turning = (yawControl) => drone([0, 0, 0], [0, 0, 1], { yawControl });
const [YAW_LIMIT, NEAR] = [{ validation: { maxYawRate: 30 } }, { geofence: { maxDistance: 20 } }];
const SPARE = drone([100, 0, 0], [100, 0, 0]);
const vviz = (more, dy = 1) => ({
  defaultPositionRate: 1,
  ...more,
  performances: [
    {
      agentDescription: {
        homeX: 0,
        homeY: 0,
        homeZ: 0,
        agentTraversal: [
          { dx: 0, dy, dz: 0 },
          { dx: 0, dy: 1, dz: 0 },
        ],
      },
    },
  ],
});

test.each([
  ["limitsNotApplied", skyc({ validation: { minDistance: -1 } })],
  ["limitsNotApplied", skyc({ validation: { maxJerk: 5 } })],
  ["limitsNotApplied", { name: "Ours", limits: { maxJerk: 5 }, tracks: [] }],
  ["geofenceNotUnderstood", skyc({ geofence: { polygons: [box(undefined, 0, 0, 1, 1)] } })],
  ["geofenceNotUnderstood", skyc({ geofence: { polygons: [{ isInclusion: true, points: [[0, 0]] }] } })],
  ["geofenceNotUnderstood", skyc({ geofence: { circles: [{ radius: 5 }] } })],
  ["geofenceNotUnderstood", skyc({ geofence: { maxAltitude: "high" } })],
  ["geofenceNotUnderstood", skyc({ validation: { maxAltitude: 100 }, geofence: { minAltitude: 101 } })],
  [
    "yawRateNotKept",
    skyc(
      YAW_LIMIT,
      turning({
        setpoints: [
          [0, 0],
          [1, 40],
        ],
      }),
    ),
  ],
  ["yawRateNotKept", skyc(YAW_LIMIT, turning({ autoYaw: true }))],
  [
    undefined,
    skyc(
      YAW_LIMIT,
      turning({
        setpoints: [
          [0, 0],
          [3, 90],
        ],
      }),
    ),
  ],
  ["distanceNotKept", skyc(NEAR, drone([0, 0, 0], [21, 0, 5]), SPARE)],
  ["distanceNotKept", skyc(NEAR, drone([0, 0, 0], [0, 0, 5], {}, [[41, 0, 0]]), SPARE)],
  [undefined, skyc(NEAR, drone([0, 0, 0], [0, 0, 5], {}, [[39, 0, 0]]), SPARE)],
  ["startCutOff", vviz({ timeOffsetSecs: -1 })],
  [undefined, vviz({ timeOffsetSecs: -1 }, 0)],
  ["versionUnknown", vviz({ version: "2.0" })],
])("the omission is %s (%#)", async (code, document) => {
  expect(await codesOf({ "a.json": document })).toEqual(code ? [code] : []);
});

test.each([
  [["filesLeftOut"], { "1.csv": CSV, "2.csv": CSV, "more.skyc": "PK" }],
  [["filesLeftOut"], { "1.csv": CSV, "2.csv": CSV.split("\n")[0] }],
  [["filesLeftOut"], { "1.csv": CSV, "site.kml": "<kml/>" }],
  [["filesLeftOut"], { "show.json": skyc({}), "late.csv": CSV }],
  [["filesLeftOut"], { "a.vviz": vviz({}), "b.json": { tracks: [] }, "c.txt": "" }],
  [[], { "1.csv": CSV, "readme.txt": "Hello", "music.mp3": "ID3", "settings.ini": "a=1", "info.json": { by: "us" } }],
])("files beside a show are omissions if they may hold drones or fences (%#)", async (codes, files) => {
  expect(await codesOf(files)).toEqual(codes);
});

test("a misspelt drone is named, and keeps the show from passing; a spare on the ground does not", async () => {
  const text = await readFile("test/fixtures/faults/misspelt-drone.csv", "utf8");
  expect(await read({ "a.csv": text })).toMatchObject({
    warnings: expect.arrayContaining([csvMessages.csvDroneHasOneRow({ names: ['"Laed"'] })]),
    omissions: [{ code: "rowsAstray", params: { names: '"Laed"' } }],
  });
  expect(await codesOf({ "a.csv": text.replace("Laed,10,0,0,10", "Spare,0,9,0,0") })).toEqual([]);
});

test("a CSV with a column too many and no header is refused, not read with its yaw as red", async () => {
  const text = await readFile("test/fixtures/faults/headerless-yaw.csv", "utf8");
  await expect(read({ "a.csv": text })).rejects.toThrow(/line 2: It has no header.*Add a header/);
});

describeWithCorpus("real shows", () => {
  test.each([
    ...["skyc/live-demo-20.skyc", "skyc/live-demo-40-missing-audio.skyc", "skyc/test-show-with-assets.skyc"],
    ...["skyc/test-show.skyc", "drotek/iostar_json_gcs_valid.json", "dss-path/vimdrones-ugcs-dss.zip"],
    ...["vimdrones/vimdrones-raw-format.zip", "vviz/GENERATED-by-drotek-exporter.vviz"],
  ])("%s has no omission", async (name) => {
    expect((await readShow(await openFileSet([corpusPath(name)]))).omissions).toEqual([]);
  });
});
