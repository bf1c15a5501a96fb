import { expect, test } from "vitest";
import { zipOf } from "#kit/import.ts";
import { readFenceFile } from "./fence-file.ts";

const ANCHOR = { latitude: 0, longitude: 100, altitudeM: 0 };
const ring = (size, [east, north] = [100, 0]) => [
  [east, north],
  [east + size, north],
  [east, north + size],
  [east, north],
];
/** A thousandth of a degree on the equator. */
const TRIANGLE_CM = [
  { x: 0, y: 0 },
  { x: 0, y: 11_132 },
  { x: 11_057, y: 0 },
];
const TRIANGLE = {
  pointsCm: TRIANGLE_CM,
  pointsGeo: ring(0.001)
    .slice(0, 3)
    .map(([longitude, latitude]) => ({ latitude, longitude })),
};
const polygon = (properties, ...coordinates) => ({
  type: "Feature",
  properties,
  geometry: { type: "Polygon", coordinates },
});
const read = (file, options) =>
  readFenceFile(
    Buffer.from(typeof file === "string" || file instanceof Buffer ? file : JSON.stringify(file)),
    ANCHOR,
    options,
  );
const KML = `<?xml version="1.0" encoding="UTF-8"?>
<kml xmlns="http://www.opengis.net/kml/2.2"><Folder><Placemark><name>看台</name>
<ExtendedData><Data name="Kind"><value>Keep out</value></Data><Data name="ceiling"><value>100 ft</value></Data></ExtendedData>
<Polygon><outerBoundaryIs><LinearRing><coordinates>100,0,0 100.001,0,0
100,0.001,0 100,0,0</coordinates></LinearRing></outerBoundaryIs></Polygon></Placemark></Folder></kml>`;

const kmzOf = (text) => zipOf({ "doc.kml": text, "files/icon.png": "PNG" });

test.each<[string, Parameters<typeof read>[0] | Promise<Buffer>, string?]>([
  ["as it is", KML],
  ["in UTF-16", Buffer.from(`\ufeff${KML}`, "utf16le")],
  ["in GBK", Buffer.from(KML.replace("UTF-8", "GBK").replace("看台", "\xbf\xb4\xcc\xa8"), "latin1"), "read as gb18030"],
  ["with spaces after commas", KML.replaceAll(",", ", ")],
  ["with a prefix", KML.replace(/<(\/?)(?=\w)/g, "<$1k:").replace("xmlns", "xmlns:k")],
  ["as KMZ", kmzOf(KML)],
])("KML is read %s", async (_, file, warning) => {
  expect(await read(await file)).toEqual({
    fences: [{ name: "看台", kind: "keepOut", floorM: null, ceilingM: 30.48, ...TRIANGLE }],
    warnings: warning ? [expect.stringContaining(warning)] : [],
    notes: warning ? [expect.objectContaining({ code: "encodingGuessed" })] : [],
  });
});

test("a long name is cut between two characters", async () => {
  const { fences } = await read(polygon({ name: `a${"🎆".repeat(150)}` }, ring(0.001)));
  expect(fences[0].name).toBe(`a${"🎆".repeat(99)}`);
});

test("holes are keep-outs, closed lines count, and what is left out is said", async () => {
  const file = {
    type: "FeatureCollection",
    features: [
      polygon({ name: "Field", floor_m: 0, ceilingM: 120 }, ring(0.01), ring(0.001)),
      { type: "Feature", properties: null, geometry: { type: "LineString", coordinates: ring(0.001) } },
      { type: "MultiPolygon", coordinates: [[ring(0.001)], [ring(0.001, [10, 50])]] },
      { type: "Point", coordinates: [100, 0] },
    ],
  };
  const { fences, warnings } = await read(file, { kind: "keepIn" });
  expect(fences.filter(({ notUnderstood }) => notUnderstood)).toEqual([]);
  expect(fences.map(({ kind }) => kind)).toEqual(["keepIn", "keepOut", "keepIn", "keepIn"]);
  expect(fences[1]).toEqual({ name: "Field", kind: "keepOut", floorM: 0, ceilingM: 120, ...TRIANGLE });
  expect(warnings).toEqual([/Points without a radius/, /50 km.*\(1\)/].map((text) => expect.stringMatching(text)));
});

test("the option gives a kind only to polygons that have none", async () => {
  const file = [polygon({}, ring(0.01), ring(0.001)), polygon({ kind: "keepIn" }, ring(0.1))];
  const { fences, warnings } = await read(file, { kind: "keepOut" });
  expect([fences.map(({ kind }) => kind), warnings]).toEqual([["keepOut", "keepIn"], [expect.stringMatching(/Holes/)]]);
});

test.each([
  [/empty/, " "],
  [/Give a GeoJSON, KML or KMZ/, "lat,lon\n1,2"],
  [/not valid JSON/, '{"type":'],
  [/not valid XML/, KML.slice(0, -30)],
  [/not KML/, "<html></html>"],
  [/line 4: "100.0O1,0,0" is not a point/, KML.replace("100.001", "100.0O1")],
  [/no polygon/, { type: "LineString", coordinates: ring(1).slice(1) }],
  [/coordinates\[0\]\[0\]\[0\] is "100"/, polygon({}, [["100", 0]])],
  [/latitude first/, polygon({}, ring(0.001, [0, 100]))],
  [/WGS 84/, polygon({}, ring(50, [500_000, 4_400_000]))],
  [/lies 111 km from the anchor/, polygon({}, ring(0.001, [101, 0]))],
  [/over 100 km/, polygon({}, ring(2))],
  [/in or out of these polygons: "A"/, polygon({ name: "A", kind: "maybe" }, ring(0.001))],
  [/ceiling above the floor/, polygon({ floor: 9, ceiling: 5 }, ring(0.001))],
  [/has 0 points/, polygon({}, ring(0))],
  [/over 100 fences/, Array(101).fill(polygon({}, ring(0.001)))],
])("a file is refused: %s", async (message, file) => {
  await expect(read(file)).rejects.toThrow(message);
});

test("a file that is no map is not blamed on the encoding that was given for it", async () => {
  const reading = readFenceFile(Buffer.from("This is no map at all.", "utf16le"), ANCHOR, { encoding: "utf-16le" });
  await expect(reading).rejects.toMatchObject({ reason: { code: "fenceFileUnknownFormat" } });
});

test("a name that is cut short is warned of, once", async () => {
  const features = [0.001, 0.002].map((size) => polygon({ name: "n".repeat(400) }, ring(size)));
  const { fences, notes } = await read({ type: "FeatureCollection", features }, { kind: "keepOut" });
  expect([fences[0].name.length, notes.map(({ code }) => code)]).toEqual([200, ["nameCut"]]);
});
