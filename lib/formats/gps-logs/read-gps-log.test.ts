import { readFileSync } from "node:fs";
import { zipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { decodeText } from "#core/text/decode-text.ts";
import { corpusPath, describeWithCorpus } from "#kit/corpus.ts";
import { looksLikeGpsLog } from "./looks-like-gps-log.ts";
import { readGpsLog } from "./read-gps-log.ts";

async function read(file: string | Uint8Array, track?: number) {
  const got = await readGpsLog(Buffer.from(file), { filename: "Flight.dat", track });
  return {
    ...got,
    warnings: got.warnings.map(({ detail }) => detail),
    lat: [...got.latitudes],
    lon: [...got.longitudes],
    up: got.altitudesM && [...got.altitudesM],
    at: got.timesS && [...got.timesS],
  };
}

const STAMPS = ["2024-05-17T23:59:59.5Z", "2024-05-18T00:00:01Z", "2024-05-18T02:00:03+02:00"];
const POINTS = [8.1, 8.2, 8.3].map((lon, index) => [lon, 47 + index / 4, 400 + index]);
const FLIGHT = { lat: [47, 47.25, 47.5], lon: [8.1, 8.2, 8.3], up: [400, 401, 402], at: [0, 1.5, 3.5], warnings: [] };
const trkpts = POINTS.map(
  ([lon, lat, up], index) =>
    `<trkpt lon='${lon}' lat="${lat}"><ele>${up}</ele><time>${STAMPS[index]}</time><extensions><x:time>9</x:time></extensions></trkpt>`,
);
const GPX = `<?xml version="1.0"?>\n<!-- <trk> -->\n<gpx><trk><name>A &amp; B</name><trkseg>\n${trkpts[0]}</trkseg><trkseg>\n${trkpts[1]}\n${trkpts[2]}</trkseg></trk></gpx>`;
const gxTrack = (from: number, to: number) =>
  `<gx:Track>${STAMPS.slice(from, to).map((stamp) => `<when>${stamp}</when>`)}${POINTS.slice(from, to).map((point) => `<gx:coord>${point.join(" ")}</gx:coord>`)}</gx:Track>`;
const KML = `<kml><Placemark><gx:MultiTrack><altitudeMode>absolute</altitudeMode>${gxTrack(0, 1)}${gxTrack(1, 3)}</gx:MultiTrack></Placemark></kml>`;
const CSV = `lat,lon,alt (m),time\n${POINTS.map(([lon, lat, up], index) => [lat, lon, up, STAMPS[index]]).join("\n")}\n`;
const feature = (properties: object, coordinates: unknown = POINTS, type = "LineString") =>
  JSON.stringify({ type: "Feature", properties, geometry: { type, coordinates } });
const line = (coordinates: string, mode = "") =>
  `<Placemark><LineString>${mode && `<altitudeMode>${mode}</altitudeMode>`}<coordinates>${coordinates}</coordinates></LineString></Placemark>`;
const timed = (times: unknown[], heading = "time (s)") =>
  `lat,lon,${heading}\n${times.map((time, index) => `${47 + index / 1e5},8,${time}`).join("\n")}\n`;

describe("every format, detected from its content", () => {
  test.each<[string, string | Uint8Array]>([
    ["GPX", GPX],
    ["GPX with a prefix", GPX.replace(/<(\/?)(gpx|trk|ele|time)/g, "<$1g:$2")],
    ["GPX in UTF-16", Buffer.from(`\ufeff${GPX}`, "utf16le")],
    ["KML", KML],
    ["KMZ", zipSync({ "files/other.kml": Buffer.from("<kml/>"), "doc.kml": Buffer.from(KML) })],
    ["GeoJSON with coordTimes", feature({ coordTimes: STAMPS })],
    [
      "GeoJSON with coordinateProperties",
      feature(
        { coordinateProperties: { times: [[STAMPS[0]], STAMPS.slice(1)] } },
        [[POINTS[0]], POINTS.slice(1)],
        "MultiLineString",
      ),
    ],
    [
      "GeoJSON with a fourth coordinate",
      feature(
        {},
        POINTS.map((point, index) => [...point, Date.parse(STAMPS[index])]),
      ),
    ],
    ["CSV", CSV],
    ["CSV with a remark and a total", `${CSV}# landed\nTotal,24.6,1203,\n`],
    ["CSV from a German spreadsheet", `"Flug 1\r\n\r\n${CSV.replaceAll(",", ";").replaceAll(".", ",")};;;\r\n`],
    ["CSV with a row of units", CSV.replace(" (m),time\n", ",time\ndeg,deg,m,\n")],
  ])("%s", async (_, file) => {
    expect(await read(file)).toMatchObject(FLIGHT);
    expect(looksLikeGpsLog(Buffer.from(file), decodeText(Buffer.from(file)))).toBe(true);
  });

  test.each(["time,x,y,z,lat,lon\n0,0,0,0,47,8", '{"tracks":[],"fence":{"type":"Feature"}}', "Not a show"])(
    "%s is left to show import",
    (file) => expect(looksLikeGpsLog(Buffer.from(file), file)).toBe(false),
  );
});

describe("KML", () => {
  test("a Home point is a waypoint, and a line has no times", async () => {
    const home =
      "<Placemark><name><![CDATA[Home]]></name><description>a<br>b</description><Point><coordinates>9,48</coordinates></Point></Placemark>";
    expect(await read(`<kml>${home}${line("8,47,5\n 8.1, 47.1, 6", "relativeToGround")}</kml>`)).toMatchObject({
      lon: [8, 8.1],
      up: [5, 6],
      at: undefined,
      altitudeBase: "ground",
      waypoints: [{ name: "Home", latitude: 48, longitude: 9, altitudeM: undefined }],
    });
  });

  test("a line drawn on the ground has no heights", async () => {
    expect((await read(`<kml>${line("8,47,0 8.1,47,0")}</kml>`)).up).toBeUndefined();
  });
});

describe("flight logs", () => {
  test("Airdata's elapsed time and feet are used, and an advertisement is no height", async () => {
    const header =
      "time(millisecond),datetime(utc),latitude,longitude,height_above_takeoff(feet), altitude(meters),message";
    const rows = (up: unknown) =>
      `${header}\n100,2021-01-01 10:00:00,47,8,${up},7,"a, b"\n200,2021-01-01 10:00:00,47.1,8,${up},7,`;
    expect(await read(rows(100))).toMatchObject({ up: [30.48, 30.48], at: [0, 0.1], altitudeBase: "ground" });
    expect((await read(rows("Available with any HD 360 subscription"))).up).toEqual([7, 7]);
  });

  test("empty cells are not 0, and what is dropped is counted", async () => {
    const rows = [",,,,0", "1,0,0,5,1", "1,47,8,10,2", "1,47.1,8,,3", "1,47.1,8,99,3", "1,47.2,8,20,4"];
    const got = await read(`fc:home_latitude,fc:latitude,fc:longitude,cs:altitude_amsl,time_s\n${rows.join("\n")}`);
    expect(got).toMatchObject({ lat: [47, 47.1, 47.2], up: [10, 15, 20], at: [0, 1, 2] });
    expect(got.warnings.join(" ")).toMatch(/1 point at 0,0.*1 point with a repeated time.*1 point without a height/);
  });

  test("hemispheres, minutes and seconds are read", async () => {
    expect(await read("纬度;经度\n33.5° S;W 70.25\n33°45'S;-70°0'36\"")).toMatchObject({
      lat: [-33.5, -33.75],
      lon: [-70.25, -70.01],
    });
  });
});

describe("times", () => {
  test.each<[string, unknown[], number[], string?]>([
    [
      "whole seconds at 4 Hz are spread",
      [5, 5, 6, 6, 6, 6, 7, 7, 7, 7, 8],
      [0, 0.25, 0.5, 0.75, 1, 1.25, 1.5, 1.75, 2, 2.25, 2.5],
    ],
    ["one corrupt time costs one point", [0, 1, 900, 3, 4], [0, 1, 3, 4]],
    ["newest first is turned round", [9, 8, 6], [0, 2, 3]],
    ["a clock passes midnight", ["23:59:59", "00:00:01"], [0, 2]],
    ["a spreadsheet's minutes pass the hour", ["59:59.5", "00:00.5"], [0, 1]],
    ["the month may come first", ["3/4/2024 11:59:59 PM", "3/5/2024 12:00:01 AM"], [0, 2]],
    ["the day may come first", ["03.04.2024 23:59:59", "04.04.2024 00:00:01"], [0, 2]],
    ["thousands may be grouped", [900, '"1,100"'], [0, 0.2], "time (ms)"],
    ["a count without a unit is judged by the speed", [0, 100, 200], [0, 0.1, 0.2], "time"],
  ])("%s", async (_, times, expected, heading) => {
    expect((await read(timed(times, heading))).at).toEqual(expected);
  });
});

test("of several tracks the longest is read, unless one is chosen", async () => {
  const file = GPX.replace(
    "</gpx>",
    '<rte><name>Plan</name><rtept lat="1" lon="2"/><rtept lat="3" lon="4"/></rte></gpx>',
  );
  expect(await read(file)).toMatchObject({ name: "A & B", warnings: [expect.stringContaining('2 "Plan" (2 points)')] });
  expect(await read(file, 2)).toMatchObject({ lat: [1, 3], warnings: [] });
  await expect(read(file, 3)).rejects.toThrow("It has no track 3. Choose from 1");
});

test("a file cut at any byte gives whole points and says so, or a clear error", async () => {
  for (const file of [GPX, KML, `<kml>${line(POINTS.join(" "), "absolute")}</kml>`]) {
    let readable = 0;
    for (let length = 0; length < file.length; length++) {
      const got = await read(file.slice(0, length)).catch((error) => void expect(error.status).toBe(400));
      if (!got) continue;
      readable++;
      expect(got.up).toEqual(FLIGHT.up.slice(0, got.lat.length));
      expect(got.warnings[0]).toMatch(/cut short/);
    }
    expect(readable).toBeGreaterThan(20);
  }
  expect(await read(CSV.slice(0, CSV.lastIndexOf("402") + 2))).toMatchObject({
    up: [400, 401],
    warnings: [expect.stringMatching(/cut short/)],
  });
});

test.each([
  ["", /It is empty/],
  ["<html></html>", /neither GPX nor KML/],
  [GPX.replace("47.25", "north"), /line 5: The latitude "north" is not a number/],
  [GPX.replace("401</ele>", "401"), /line 5: It is not valid XML: <ele> is not closed/],
  [`<kml>${line("\n8,47\n8,4x\n")}</kml>`, /line 3: "8,4x" is not a point/],
  [KML.replace(/<when>[^<]*<\/when>,/, ""), /1 <when> and 2 <gx:coord>/],
  [feature({ coordTimes: STAMPS.slice(1) }), /2 times for 3 points/],
  [feature({}, POINTS, "linestring"), /the type "linestring" is not/],
  [CSV.replace("47.25", "147.25"), /line 3: .* not on Earth. Check whether the two are swapped/],
  [CSV.replace("401", "high"), /line 3: "high" under "alt \(m\)" cannot be read/],
  [timed([0, 1, 2, 3, 4, 0, 1, 2, 3, 4]), /line 7: The time goes back here/],
  ["lat,lon\n0,0\n0,0\n", /Dropped 2 points at 0,0/],
])("a bad file's error names the cause (%#)", (file, message) => expect(read(file)).rejects.toThrow(message));

describeWithCorpus("real tracks", () => {
  const real = async (name: string) => ({
    got: await read(readFileSync(corpusPath(name))),
    expected: JSON.parse(readFileSync(corpusPath(`${name}.expected.json`), "utf8")),
  });

  test("UgCS telemetry", async () => {
    const { got, expected } = await real("flight-csv/ugcs-P4.csv");
    expect([got.lat[0], got.lon[0]]).toEqual(expected.firstLatLon);
    expect(got.pointsInFile).toBe(expected.rows);
    const repeats = Number(/(\d+) points? with a repeated time/.exec(got.warnings.join())?.[1] ?? 0);
    expect(got.lat.length + repeats).toBe(expected.rowsWithPosition);
  });

  test("a gx:Track", async () => {
    const { got, expected } = await real("kml/gxtrack.kml");
    expect([got.at?.length, got.up?.length]).toEqual([expected.tracks[0].when, expected.tracks[0].coord]);
  });
});

test("a height column of zeros gives way to another with a warning, and is read if all are zero", async () => {
  const log = (up: number) => `lat,lon,relative alt (m),altitude (m)\n47,8,0,${up}\n47.0001,8,0.0,${up}\n`;
  const warning = '"relative alt (m)" is 0 throughout, so the heights were read from "altitude (m)".';
  expect(await read(log(400))).toMatchObject({ up: [400, 400], warnings: [warning] });
  expect(await read(log(0))).toMatchObject({ up: [0, 0], warnings: [] });
});
