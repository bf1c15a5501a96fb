import { readFile } from "node:fs/promises";
import { expect, test } from "vitest";
import { memoryFileSet, openFileSet } from "#formats/files/open-file-set.ts";
import { corpusPath, describeWithCorpus } from "#kit/corpus.ts";
import { detailsOf } from "#kit/import.ts";
import { generatedSkyc, lightsOf, skycOf } from "#kit/skyc.ts";
import { CurvePlayer } from "#model/curves/curve-player.ts";
import { keysOf } from "#model/curves/keys.ts";
import { readShow } from "../read-show.ts";

const point = (timeS, position, ...controls) => [timeS, position, controls];
const flight = (...points) => ({ version: 1, points });
const HOVER = flight(point(0, [1, 2, 3]), point(10, [1, 2, 3]));
const showWith = (settings, more = {}) => ({
  version: 1,
  swarm: { drones: [{ settings: { trajectory: HOVER, ...settings } }] },
  ...more,
});

/** Plain objects are saved as JSON. */
async function read(files) {
  const saved = Object.entries(files).map(([path, content]) => [
    path,
    typeof content === "string" || content instanceof Uint8Array ? content : JSON.stringify(content),
  ]);
  const imported = await readShow(await memoryFileSet(Object.fromEntries(saved)));
  const player = new CurvePlayer(imported.show);
  return { ...imported, player, positionAt: (timeS) => [...player.sample(timeS).positionsCm] };
}
const readBare = (settings, more = {}) => read({ "any.json": showWith(settings, more) });

test("Bézier segments stay curves, with one key for each point, and y is mirrored", async () => {
  const trajectory = flight(
    point(0, [0, 0, 0]),
    point(4, [16, 16, 0], [0, 16, 32]),
    point(8, [16, 16, 0], [80, 16, 0], [16, 16, 64]),
    point(10, [0, 2, 0]),
  );
  const { positionAt, show } = await readBare({ trajectory });
  expect(positionAt(1)).toEqual([100, -700, 1200]);
  expect(positionAt(5)).toEqual([4300, -1600, 900]);
  expect(positionAt(9)).toEqual([800, -900, 0]);
  expect(keysOf(show.tracks[0].sections[0], "x")).toHaveLength(4);
});

test("takeoffTime delays the flight, and at a shared time the later segment wins", async () => {
  const points = [point(0, [1, 0, 0]), point(2, [3, 0, 0]), point(2, [9, 0, 0], [5, 5, 5]), point(4, [7, 0, 0])];
  const { positionAt, player } = await readBare({ trajectory: { ...flight(...points), takeoffTime: 5 } });
  expect([0, 6, 7, 8, 99].map((timeS) => Math.round(positionAt(timeS)[0]))).toEqual([100, 200, 900, 800, 700]);
  expect(player.durationS).toBe(9);
});

test("yaw takes the long way when told to, and does not lengthen the show", async () => {
  const setpoints = [
    [-1, -90],
    [8, 720],
    [8, 90],
    [12, -270],
  ];
  const { player } = await readBare({ yawControl: { version: 1, setpoints } });
  const yawsDeg = [0.5, 1, 3, 6, 8, 8.5, 10].map((timeS) => Math.round(player.sample(timeS).attitudesDeg[2]));
  expect(yawsDeg).toEqual([45, 90, 270, 180, 90, 45, 270]);
  expect(player.durationS).toBe(10);
});

test("names, cues, limits, location and audio are kept, and the bearing stays out of the keys", async () => {
  const validation = { minDistance: 3, minNavAltitude: 2, maxAltitude: 99, maxVelocityXY: 8, maxVelocityZ: 2 };
  const show = {
    meta: { title: "灯光秀" },
    environment: { location: { origin: [475_000_000, -190_000_000, 120_500], orientation: 90 } },
    settings: {
      cues: { version: 1, items: [{ time: 4, name: "Heart" }, { time: 1 }] },
      validation: { ...validation, maxVelocityZUp: 4, maxAccelerationXY: 5, maxAccelerationZ: 5 },
    },
    media: { audio: { data: { $ref: "./assets/song.mp3" }, startTime: -2 } },
  };
  const file = skycOf([{ name: "一号", trajectory: HOVER }], show, { "assets/song.mp3": Buffer.from("ID3") });
  const { header, names, warnings, positionAt } = await read({ "a.bin": file });
  expect({ ...header, audio: { ...header.audio, bytes: Buffer.from(header.audio?.bytes ?? []).toString() } }).toEqual({
    name: "灯光秀",
    bearingDeg: 90,
    location: { latitude: 47.5, longitude: -19, altitudeM: 120.5 },
    cues: [
      { timeS: 1, name: "Cue 2" },
      { timeS: 4, name: "Heart" },
    ],
    limits: {
      minDistanceM: 3,
      minNavAltitudeM: 2,
      maxAltitudeM: 99,
      maxSpeedHorizontalMps: 8,
      maxClimbMps: 4,
      maxDescentMps: 2,
      maxAccelerationMps2: 5,
    },
    audio: { filename: "song.mp3", bytes: "ID3", offsetS: -2 },
  });
  expect([names, warnings, positionAt(0)]).toEqual([["一号"], [], [100, -200, 300]]);
});

test("an indoor show has the indoor limits, under its own", async () => {
  const settings = { validation: { minDistance: 0.3 } };
  const { header } = await readBare({}, { environment: { type: "indoor" }, settings });
  expect(header.limits).toMatchObject({ minDistanceM: 0.3, maxAltitudeM: 6, maxSpeedHorizontalMps: 2.5 });
});

test("bare JSON is read in UTF-16, and when long inline audio comes before the drones", async () => {
  const media = { audio: { data: Buffer.alloc(100_000).toString("base64") } };
  const { header } = await read({
    show: Buffer.from(`\ufeff${JSON.stringify({ media, ...showWith({}) })}`, "utf16le"),
  });
  expect(header.audio?.bytes).toHaveLength(100_000);
});

test.each([
  [/pyro effects/, { pyro: { version: 2, events: [[1, 0, "a"]] } }, {}],
  [/Automatic yaw/, { yawControl: { autoYaw: true } }, {}],
  [/Camera 2 is left out/, {}, { environment: { cameras: [{}, { orientation: [0, 0, 0, 0] }] } }],
  [/geofence is switched off/, {}, { settings: { geofence: { enabled: false, maxAltitude: 1 } } }],
  [/minDistanceM of -1 is out of range/, {}, { settings: { validation: { minDistance: -1 } } }],
  [/yaw rate/, {}, { settings: { validation: { maxYawRate: 30 } } }],
  [/the lower \(2 m/, {}, { settings: { validation: { maxAccelerationXY: 4, maxAccelerationZ: 2 } } }],
  [/Cues outside/, {}, { settings: { cues: { items: [{ time: -1 }] } } }],
  [/starts at 30 s/, {}, { meta: { timestampOffset: 30 } }],
  [/audio that is not in the file/, {}, { media: { audio: { data: { $ref: "gone.mp3" } } } }],
])("what is left out is a warning: %s", async (warning, settings, more) => {
  expect(detailsOf((await readBare(settings, more)).warnings)).toEqual([expect.stringMatching(warning)]);
});

test("a camera keeps its place and aim, with y mirrored", async () => {
  const camera = { name: "Seat", position: [-50, 2, 1.7], orientation: [0.5, 0.5, -0.5, -0.5], focalLength: 50 };
  const { header } = await readBare({}, { environment: { cameras: [camera, camera] } });
  const key = {
    positionCm: { x: -5000, y: -200, z: 170 },
    targetCm: { x: 5000, y: -200, z: 170 },
    rollDeg: 0,
    fovDeg: 22.9,
  };
  expect(header.staging?.cameras).toMatchObject({ cameras: [{ id: "Seat", keys: [key] }, { id: "file-2" }], cuts: [] });
});

describeWithCorpus("the maker's own example of cameras", () => {
  test("has one that looks down and one on its side, which it opens on", async () => {
    const { header } = await readShow(await openFileSet([corpusPath("pyro/test-show.json")]));
    // Both have the file's +Y, our west, at the top.
    expect(header.staging?.cameras?.cameras).toMatchObject([
      {
        name: "First camera",
        keys: [{ positionCm: { x: 100, y: -200, z: 300 }, targetCm: { x: 100, y: -200, z: -9700 }, rollDeg: -90 }],
      },
      { name: "Second camera", isDefault: true, keys: [{ targetCm: { x: 11_000, y: -700, z: 400 }, rollDeg: -90 }] },
    ]);
  });
});

test("references are relative to their entry, literal before percent-decoded, and may point into a document", async () => {
  const { positionAt, player } = await read({
    "show.json": showWith({ trajectory: { $ref: "./a%20b/first.json#" }, lights: { $ref: "c%20d.json" } }),
    "a b/first.json": { $ref: "../all.json#/x~1y/1" },
    "all.json": { "x/y": [null, { points: { $ref: "#/points" } }], points: HOVER.points },
    "c%20d.json": lightsOf(0x05, 7, 0),
    "c d.json": lightsOf(0x05, 99, 0),
  });
  expect([positionAt(0), player.sample(0).colors[0]]).toEqual([[100, -200, 300], 7]);
});

test.each([
  ["loop.json", /back.json: .*round in a loop/],
  ["#/swarm/drones/0/settings/trajectory/points", /round in a loop/],
  ["../loop.json", /outside the archive/],
  ["%2e%2e/loop.json", /outside the archive/],
  ["/loop.json", /outside the archive/],
  ["file:///loop.json", /outside the archive/],
  ["gone.json", /show.json: .*"gone.json", which is missing/],
  ["#/nowhere", /where there is nothing/],
  ["broken.json", /broken.json, line 2: It is not valid JSON/],
  ["flight.yaml", /YAML cannot be read/],
])("a reference to %s is refused", async ($ref, message) => {
  const others = { "loop.json": { $ref: "back.json" }, "back.json": { $ref: "loop.json" }, "broken.json": '{\n"a" 1}' };
  const files = { "show.json": showWith({ trajectory: { $ref } }), "flight.yaml": "a: 1", ...others };
  await expect(read(files)).rejects.toThrow(message);
});

const ORIGIN = [0, 0, 0];
test.each([
  [/version is not 1/, {}, { version: 2 }],
  [/swarm.drones is empty/, {}, { swarm: { drones: [] } }],
  [/65537 drones/, {}, { swarm: { drones: Array(65_537).fill(0) } }],
  [/any.json: swarm.drones\[0\].settings.trajectory is missing/, { trajectory: null }, {}],
  [/points is empty/, { trajectory: flight() }, {}],
  [/something other than .* at index 0/, { trajectory: flight(point(0, [1, null, 3])) }, {}],
  [/back in time at index 1/, { trajectory: flight(point(2, ORIGIN), point(1, ORIGIN)) }, {}],
  [/is at -1 s/, { trajectory: flight(point(-1, ORIGIN)) }, {}],
  [/3 control points/, { trajectory: flight(point(0, ORIGIN), point(1, ORIGIN, ORIGIN, ORIGIN, ORIGIN)) }, {}],
  [/takeoffTime is not a number/, { trajectory: { ...HOVER, takeoffTime: "5" } }, {}],
  [/lights.data is not base64/, { lights: { data: "B*A=" } }, {}],
  [/other than \[time, degrees\]/, { yawControl: { setpoints: [[1]] } }, {}],
  [/not a place on Earth/, {}, { environment: { location: { origin: [1e10, 0] } } }],
])("a broken show is refused: %s", async (message, settings, more) => {
  await expect(readBare(settings, more)).rejects.toThrow(message);
});

test("a generated show keeps its drones in order, and its progress only grows", async () => {
  const shares = [];
  const fileSet = await memoryFileSet({
    "a.skyc": generatedSkyc({ drones: 30, durationS: 60, segments: 9, colorChanges: 20 }),
  });
  const { show, names } = await readShow(fileSet, {}, (share) => shares.push(share));
  const player = new CurvePlayer(show);
  expect(names).toEqual(Array.from({ length: 30 }, (_, index) => `Drone ${index + 1}`));
  for (const id of player.ids) expect(player.sample(0).positionsCm[id * 3]).toBeCloseTo(6000 + 5000 * Math.sin(id), 0);
  expect([player.durationS, shares.at(-1)]).toEqual([60, 1]);
  expect(shares).toEqual(shares.toSorted((a, b) => a - b));
});

describeWithCorpus("real Skybrush shows", () => {
  test.each(["test-show", "test-show-with-assets", "live-demo-20", "live-demo-40-missing-audio"])(
    "%s plays as in its maker's players, within 1 cm and 2/255",
    async (name) => {
      const expected = JSON.parse(await readFile(corpusPath(`skyc/${name}.skyc.expected.json`), "utf8"));
      const fileSet = await openFileSet([corpusPath(`skyc/${name}.skyc`)]);
      const { show, header, warnings } = await readShow(fileSet);
      const player = new CurvePlayer(show);
      expect([show.name, player.ids.length]).toEqual([expected.title, expected.droneCount]);
      expect(player.durationS).toBeCloseTo(expected.duration, 3);
      expect(show.cues).toEqual(expected.cues.map(({ time, name }) => ({ timeS: time, name })));
      expect(header.limits?.minDistanceM).toBe(expected.validation?.minDistance);
      expect(header.audio !== undefined).toBe(name.endsWith("with-assets"));
      expect(detailsOf(warnings).some((warning) => warning.includes("audio"))).toBe(name.endsWith("missing-audio"));
      expect(expected.samples.length).toBeGreaterThan(0);
      for (const { drone, t, pos, rgb } of expected.samples) {
        const { positionsCm, colors } = player.sample(t);
        const offCm = Math.hypot(...[100, -100, 100].map((scale, i) => positionsCm[drone * 3 + i] - pos[i] * scale));
        const offLevels = Math.max(...rgb.map((level, i) => Math.abs(colors[drone * 4 + i] - level)));
        expect(offCm, `drone ${drone} at ${t} s`).toBeLessThan(1);
        expect(offLevels, `drone ${drone} at ${t} s`).toBeLessThanOrEqual(2);
      }
    },
  );
});
