import { readFileSync } from "node:fs";
import { zipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { makeFlightPath } from "#engines/flight-paths/make-flight-path.ts";
import { looksLikeGpsLog } from "./looks-like-gps-log.ts";
import { readGpsLog } from "./read-gps-log.ts";

const fault = (name: string): Buffer => readFileSync(new URL(`../../../test/fixtures/faults/${name}`, import.meta.url));

async function fly(file: string | Uint8Array, track?: number) {
  const read = await readGpsLog(Buffer.from(file), { track });
  const { summary, before } = makeFlightPath(read, read.timesS ? {} : { speedMps: 5 });
  const upM = [...before.pointsM].filter((_, at) => at % 3 === 2).map((metres) => Math.round(metres) + 0);
  return { upM, lengthM: Math.round(summary.lengthM), durationS: summary.durationS, said: summary.warnings.join(" ") };
}

/** 3 m north a row. */
const north = (row: number): string => (46.5 + (row * 3) / 111_160).toFixed(7);
const log = (header: string, rowOf: (row: number) => unknown[], rows = 12): string =>
  `${header}\n${Array.from({ length: rows }, (_, row) => rowOf(row).join()).join("\n")}\n`;

describe("a mission keeps its heights", () => {
  test("in KML points, beside a Home on the ground", async () => {
    const kml = fault("mission-points.kml").toString();
    expect((await fly(kml)).upM).toEqual([160, 160, 160]);
    const home = "<Placemark><Point><coordinates>7.499,46.5,612</coordinates></Point></Placemark>";
    expect((await fly(kml.replace("<Document>", `<Document>${home}`))).upM).toEqual([0, 160, 160, 160]);
    expect((await fly(kml.replaceAll("relativeToGround", "absolute"))).said).toMatch(/first point was put at height 0/);
  });

  test("in DJI's template, and in its waylines, which come first", async () => {
    expect((await fly(fault("mission-dji.kmz"))).upM).toEqual([20, 45, 70]);
    const point = (index: number, more: string) =>
      `<Placemark><Point><coordinates>7.5,${north(index * 9)}</coordinates></Point><w:index>${index}</w:index>${more}</Placemark>`;
    const mission = (body: string) =>
      Buffer.from(`<kml xmlns:w="http://www.dji.com/wpmz/1.0.6"><Document><Folder>${body}</Folder></Document></kml>`);
    const global = "<w:height>5</w:height><w:useGlobalHeight>1</w:useGlobalHeight>";
    const template = mission(
      `<w:globalHeight>80</w:globalHeight>${point(0, global)}${point(1, "<w:height>9</w:height>")}`,
    );
    expect((await fly(template)).upM).toEqual([80, 9]);
    const waylines = mission([1, 0].map((at) => point(at, `<w:executeHeight>${30 + at}</w:executeHeight>`)).join(""));
    expect((await fly(zipSync({ "wpmz/template.kml": template, "wpmz/waylines.wpml": waylines }))).upM).toEqual([
      30, 31,
    ]);
  });

  test("in Litchi's CSV", async () => {
    const header = "latitude,longitude,altitude(ft),heading(deg),curvesize(ft),rotationdir,photo_timeinterval";
    expect(await fly(log(header, (row) => [north(row), 7.5, 100, 0, 0, 0, -1], 2))).toMatchObject({
      upM: [30, 30],
      said: "",
    });
  });
});

describe("outlieres", () => {
  test("one is dropped and named", async () => {
    expect(await fly(fault("wild-fix.gpx"))).toMatchObject({ lengthM: 33, said: expect.stringMatching(/: point 7\./) });
  });

  test.each([[[0]], [[11]], [[0, 1]], [[4, 5, 6]], [[1]], [[2, 9]]])("rows %j are dropped", async (outliers) => {
    const file = log("time (s),lat,lon", (row) => [row, north(row), outliers.includes(row) ? 9 + row / 50 : 7.5]);
    const { lengthM, said } = await fly(file);
    expect(lengthM).toBeLessThanOrEqual(33);
    expect(said).toContain(`: ${outliers.map((row) => `point ${row + 1}`).join(", ")}.`);
  });

  test.each([0, 6, 59])("row %i is dropped while the aircraft is parked", async (outliers) => {
    const flown = (row: number) => north(Math.min(Math.max(row - 25, 0), 10));
    const file = log("time (s),lat,lon", (row) => [row, row === outliers ? 47 : flown(row), 7.5], 60);
    expect(await fly(file)).toMatchObject({ lengthM: 30, said: expect.stringContaining(`: point ${outliers + 1}.`) });
  });

  test.each([
    [3, [20]],
    [30, [20]],
    [3, [20, 21]],
  ])("a spike of 44 m at 10 Hz and %i m/s is dropped: rows %j", async (mps, outliers) => {
    const row = (at: number) => [at / 10, 46.5 + (at * mps) / 1_111_950, outliers.includes(at) ? 7.500575 : 7.5];
    const { said } = await fly(log("time (s),lat,lon", row, 60));
    expect(said).toContain(`reached: ${outliers.map((at) => `point ${at + 1}`).join(", ")}.`);
  });

  test.each([1, 10])(
    "a jet in a turn of 9 g, logged at 10 Hz with a new fix every %i rows, loses none",
    async (rows) => {
      const row = (at: number) => {
        const angle = Math.floor(at / rows) * rows * 0.035;
        return [at / 10, 46.5 + (710 * Math.sin(angle)) / 111_195, 7.5 + (710 * Math.cos(angle)) / 76_540];
      };
      expect((await fly(log("time (s),lat,lon", row, 200))).said).toBe("");
    },
  );

  test("a receiver that froze and caught up loses none", async () => {
    const file = log("time (s),lat,lon", (row) => [row, north(row > 20 && row < 55 ? 20 : row), 7.5], 60);
    expect(await fly(file)).toMatchObject({ lengthM: 177, said: "" });
  });

  test("a fast aircraft loses none, and a lasting leap is kept and warned of", async () => {
    expect((await fly(log("time (s),lat,lon", (row) => [row, north(row * 40), 7.5]))).said).toBe("");
    const moved = await fly(log("time (s),lat,lon", (row) => [row, north(row), row < 6 ? 7.5 : 7.51]));
    expect(moved.said).toMatch(/^The position leaps 76\d m at point 7/);
  });
});

test("a height of 0 before the receiver has one is no height, but a take-off from 0 is", async () => {
  expect(Math.max(...(await fly(fault("zero-altitude.csv"))).upM)).toBe(8);
  const heights = async (upM: number[]) =>
    (await fly(log("time (s),lat,lon,alt (m)", (row) => [row, north(row), 7.5, upM[row]], upM.length))).upM;
  expect(await heights([0, 0, 40, 41, 0, 43])).toEqual([0, 0, 0, 1, 2, 3]);
  expect(await heights([0, 0, 5, 10, 5, 0])).toEqual([0, 0, 5, 10, 5, 0]);
  expect((await fly(log("t (s),lat,lon,alt (m),height (m)", (row) => [row, north(row), 7.5, 0, row], 3))).upM).toEqual([
    0, 1, 2,
  ]);
});

test("each aircraft is a track, but a column that numbers the rows splits nothing", async () => {
  const both = expect.stringContaining('2 tracks: 1 "1" (8 points), 2 "2" (8 points)');
  expect(await fly(fault("two-aircraft.csv"))).toMatchObject({ lengthM: 14, said: both });
  expect(await fly(fault("two-aircraft.csv"), 2)).toMatchObject({ lengthM: 14, said: "" });
  expect((await fly(fault("two-aircraft.csv").toString().replace("drone_id", "ID"))).said).toEqual(both);
  expect(await fly(log("id,time (s),lat,lon", (row) => [row, row, north(row), 7.5]))).toMatchObject({
    lengthM: 33,
    said: "",
  });
});

test("a column of any name tells aircraft apart if the rows zigzag between them", async () => {
  const fileOf = (apartDeg: number) =>
    log("time (s),lat,lon,Drohne", (row) => [row, north(row), 7.5 + (row % 2) * apartDeg, "AB"[row % 2]]);
  expect(await fly(fileOf(5e-4))).toMatchObject({ lengthM: 30, said: expect.stringContaining('2 tracks: 1 "A"') });
  expect(await fly(fileOf(0))).toMatchObject({ lengthM: 33, said: "" });
});

describe("times", () => {
  test("the column that can be read is used", async () => {
    expect((await fly(fault("dji-flytime.csv"))).durationS).toBe(7);
    expect((await fly(log("flytime,lat,lon", (row) => [`0m ${row}.0s`, north(row), 7.5]))).durationS).toBe(11);
    const stuck = log("time,datetime,lat,lon", (row) => [0, `2025-03-01 10:00:${10 + row}`, north(row), 7.5]);
    expect((await fly(stuck)).durationS).toBe(11);
  });

  test("a count without a unit is judged, however long the aircraft has been on", async () => {
    expect((await fly(fault("px4-microseconds.csv"))).durationS).toBeCloseTo(20);
    for (const [start, step] of [
      [5, 1],
      [95e3, 1e3],
      [9e8, 1e6],
      [95e9, 1e9],
      [1.7e9, 1],
      [1.7e15, 1e6],
    ]) {
      const { durationS } = await fly(log("timestamp,lat,lon", (row) => [start + row * step, north(row), 7.5]));
      expect(durationS, `from ${start}`).toBeCloseTo(11);
    }
  });
});

test("one column may hold both coordinates", async () => {
  const radio = fault("radio-log.csv").toString();
  const withCommas = radio.replace(/(46\.\d+) 7\.5/g, '"$1,7.5"');
  for (const file of [
    radio,
    withCommas,
    `GPS\n${radio}`,
    radio.replace("Sats\n", "Sats\n2025-03-01,09:59:59.000,,0,0\n"),
  ]) {
    expect(await fly(file)).toMatchObject({ durationS: 7, lengthM: 16, upM: [0, 1, 2, 3, 4, 5, 6, 7] });
    expect(looksLikeGpsLog(Buffer.from(file), file)).toBe(true);
  }
});

test.each<[string | Uint8Array, RegExp]>([
  ["ULog\x01\x125\x01", /a PX4 ULog.*ulog2csv/],
  [Uint8Array.of(0xa3, 0x95, 0x80, 0x80), /an ArduPilot DataFlash log/],
  [
    zipSync({ "xl/workbook.xml": Uint8Array.of(1), "xl/styles.xml": Uint8Array.of(1) }),
    /a spreadsheet.*Save it as CSV/,
  ],
  ['{"fileType":"Plan","mission":{}}', /a QGroundControl plan/],
  ["<TrainingCenterDatabase/>", /a Garmin TCX file/],
])("a file that cannot be read is named for what it is (%#)", (file, name) => expect(fly(file)).rejects.toThrow(name));
