import { readFile } from "node:fs/promises";
import { describe, expect, test } from "vitest";
import { StageProjection } from "#core/geo/stage-projection.ts";
import { placeFences } from "#model/fences/georeference.ts";
import { Outline } from "#model/fences/outline.ts";
import { omissionsOfFences } from "#model/limits/file-limits.ts";
import { readFenceFile } from "./fence-file.ts";

const ANCHOR = { latitude: 46.5, longitude: 7.5, altitudeM: 500 };
const square = (size, east = 7.5, ...height) =>
  [
    [-1, -1],
    [1, -1],
    [1, 1],
    [-1, 1],
    [-1, -1],
  ].map(([x, y]) => [east + x * size, 46.5 + y * size, ...height]);
const feature = (properties, geometry = { type: "Polygon", coordinates: [square(0.001)] }) => ({
  type: "Feature",
  properties,
  geometry,
});
const point = (properties, more = {}) => feature(properties, { type: "Point", coordinates: [7.5, 46.5], ...more });
const FIELD = feature({ name: "Flight area" });
const read = (file, options = {}, anchor = ANCHOR) =>
  readFenceFile(Buffer.from(typeof file === "string" ? file : JSON.stringify(file)), anchor, options);
const placemark = (name, more = "", ring = square(0.001), mode = "") =>
  `<Placemark><name>${name}</name>${more}<Polygon>${mode}<outerBoundaryIs><LinearRing><coordinates>${ring.join(" ")}</coordinates></LinearRing></outerBoundaryIs></Polygon></Placemark>`;
const folder = (name, inside) => `<Folder><name>${name}</name>${inside}</Folder>`;
const kml = (inside, name = "Site") => `<kml><Document><name>${name}</name>${inside}</Document></kml>`;
const kindIn = (file) =>
  read(file).then(
    ({ fences }) => fences[0].kind,
    (error) => error.question && "asked",
  );

test.each([
  ...["禁航区", "限飛區", "管控空域", "Red zone", "Drone-free zone", "No drones allowed"].map((name) => [
    { name },
    "keepOut",
  ]),
  ...[{ description: "Audience" }, { type: "deny" }, { flyable: false }, { can_fly: "no" }].map((it) => [
    it,
    "keepOut",
  ]),
  ...["Closed flight area", "Unauthorised flight area", "未允许飞行"].map((name) => [{ name }, "asked"]),
  [{ name: "Flight area", tag: "no-fly" }, "asked"],
])("a file's only polygon is no keep-in if it has %j", async (properties, kind) => {
  expect(await kindIn(feature(properties))).toBe(kind);
});

test("a list of two heights is not one decimal", async () => {
  const { fences } = await read(feature({ name: "No-fly zone", height: [0, 50] }));
  expect(fences).toMatchObject([{ ceilingM: null, notUnderstood: ["height: 0; 50"] }]);
});

test.each([
  [
    "fence-kind.geojson",
    [
      { name: "Field", kind: "keepIn" },
      { name: "Crowd", kind: "keepOut" },
    ],
  ],
  ["fence-kind.kml", [{ kind: "keepIn" }, { name: "No-fly zone 1", kind: "keepOut" }]],
  ["fence-ed318.geojson", [{ name: "Test prison", kind: "keepOut", floorM: null, ceilingM: 120 }]],
  ["fence-ceiling.geojson", [{ kind: "keepIn", ceilingM: 50 }]],
  ["fence-circle.geojson", [{ kind: "keepIn" }, { name: "Mast", kind: "keepOut" }]],
  ["fence.plan", [{ kind: "keepOut" }]],
])("%s is understood whole", async (name, fences) => {
  const file = await read(await readFile(`test/fixtures/faults/${name}`, "utf8"));
  expect(file).toMatchObject({ fences, warnings: [] });
  expect(file.fences.every(({ pointsGeo, pointsCm }) => pointsGeo.length === pointsCm.length)).toBe(true);
});

describe("a polygon's kind", () => {
  const named = (kind, names) => names.split("|").map((name) => [{ name }, kind]);
  test.each([
    ...named(
      "keepOut",
      "No-fly zone 1|NFZ|NFZ2|nfz_north|NoFlyZone|no fly|No flight area|Do not fly|No Drone Zone|Crowd",
    ),
    ...named("keepOut", "Audience B|Spectator area|Restricted flight area|Exclusion zone|KEEP-OUT|Flight not allowed"),
    ...named("keepOut", "No-fly zone around the flight area|禁飞区1|东侧观众区|禁止飞行区域|非飞行区|限制飞行区"),
    ...named(
      "keepIn",
      "Flight area|FlyZone 2|Show area|Keep-in|Inclusion fence|Flight area (no crowd)|无人机飞行区|表演区域",
    ),
    ...named("asked", "Field|Zone 1|Mast in the flight area|Outside flight area|Not restricted|Unrestricted|Geofence"),
    ...named("asked", "Flight area / NFZ|Crowd and flight area|Field next to the crowd|非禁飞区|飞行区外|飞行区内铁塔"),
    [{ zone_type: "No Fly" }, "keepOut"],
    [{ Category: "restricted" }, "keepOut"],
    [{ restriction: "REQ_AUTHORISATION" }, "keepOut"],
    [{ type: "CONDITIONAL" }, "keepOut"],
    [{ 类型: "禁飞" }, "keepOut"],
    [{ inclusion: false }, "keepOut"],
    [{ isInclusion: "TRUE" }, "keepIn"],
    [{ no_fly: 1 }, "keepOut"],
    [{ action: "avoid" }, "keepOut"],
    [{ restricted: false }, "asked"],
    [{ name: "A", description: "No-fly during the show" }, "keepOut"],
    [{ name: "Flight area", description: "Keep out of the river" }, "keepIn"],
    [{ name: "Crowd", kind: "keepIn" }, "keepIn"],
    [{ name: "No-fly zone", type: "Inclusive" }, "asked"],
    [{ type: "inclusion", category: "prohibited" }, "asked"],
  ])("of %j is %s", async (properties, kind) => {
    expect(await kindIn([feature(properties), FIELD])).toBe(kind);
  });

  test.each([
    [folder("No-fly zones", folder("North", placemark("A"))), "keepOut"],
    [folder("Flight area", folder("禁飞区", placemark("A"))), "keepOut"],
    [folder("Flight areas", placemark("A")), "keepIn"],
    [folder("Flight areas", placemark("Crowd")), "keepOut"],
    [folder("No-fly zones", placemark("Flight area")), "asked"],
    [
      placemark("A", "<description><![CDATA[<table><tr><td>Type</td><td>Crowd</td></tr></table>]]></description>"),
      "keepOut",
    ],
  ])("comes from KML folders and tables (%#)", async (inside, kind) => {
    expect(await kindIn(kml(inside + placemark("Flight area")))).toBe(kind);
  });

  test("comes from a document's name only as a keep-out", async () => {
    expect(await kindIn(kml(placemark("A") + placemark("B"), "No-fly zones"))).toBe("keepOut");
    expect(await kindIn(kml(placemark("A") + placemark("B"), "Flight area"))).toBe("asked");
  });

  test("is keep-in for a lone polygon, unless its hints conflict or the file has others far away", async () => {
    expect(await kindIn(feature({ name: "Field" }))).toBe("keepIn");
    expect(await kindIn(feature({ name: "Flight area / NFZ" }))).toBe("asked");
    expect(await kindIn([feature({}), feature({}, { type: "Polygon", coordinates: [square(0.001, 9)] })])).toBe(
      "asked",
    );
  });

  test("is asked for each unknown polygon, and taken from the answers", async () => {
    const file = [feature({ name: "A" }), FIELD, feature({}), feature({ name: "C" })];
    await expect(read(file)).rejects.toMatchObject({
      status: 400,
      message: expect.stringMatching(/"A", #3, "C".*--fence-kind/),
      question: { polygons: [{ number: 1, name: "A", holdsAnchor: true, areaM2: expect.closeTo(34_130, -2) }, {}, {}] },
    });
    const { fences } = await read(file, { kinds: "keepOut,leaveOut,keepIn" });
    expect(fences.map(({ name, kind }) => `${name} ${kind}`)).toEqual(["A keepOut", "Flight area keepIn", "C keepIn"]);
    await expect(read(file, { kinds: "keepOut" })).rejects.toThrow(/1 answers for 3/);
  });
});

describe("heights", () => {
  test.each([
    [{ max_height: "50 m" }, null, 50],
    [{ MAXALT_FT: 100 }, null, 30.48],
    [{ "Ceiling (ft AGL)": "100" }, null, 30.48],
    [{ maxAltitude: 100, units: "feet" }, null, 30.48],
    [{ upperLimit: "600m AMSL", lowerLimit: "SFC" }, null, 100],
    [{ upper: 600, upperReference: "AMSL", lower: 10, lowerReference: "AGL" }, 10, 100],
    [{ altitude: { min: 5, max: 60 } }, 5, 60],
    [{ upperCeiling: { value: 100, unit: "FT", referenceDatum: "GND" } }, null, 30.48],
    [{ 限高: "120米", 最低高度: 3 }, 3, 120],
    [{ ceiling: "50,5", maxAlt: 60 }, null, 50.5],
    [{ altitude: 40 }, null, 40],
    [{ description: "Permit 12<br>Max height: 45 m" }, null, 45],
    [
      { ceiling: "UNL", "stroke-width": 2, alt_name: "Field 2", maxSpeed: 8, altitudeMode: "clampToGround" },
      null,
      null,
    ],
  ])("%j are %s to %s", async (properties, floorM, ceilingM) => {
    expect(await read(feature({ kind: "keepIn", ...properties }))).toMatchObject({
      fences: [{ floorM, ceilingM }],
      warnings: [],
    });
  });

  test.each([
    [{ ceiling: "1,200" }, "ceiling: 1,200"],
    [{ ceiling: "1 200" }, "ceiling: 1 200"],
    [{ upper: "FL95" }, "upper: FL95"],
    [{ upper: 95, uom: "FL" }, "upper: 95 FL"],
    [{ upper: 600, upperReference: "WGS84" }, "upper: 600 WGS84"],
    [{ roof: "50 m", perimeter: "800 m" }, "roof: 50 m"],
    [{ vertical_cap: 50 }, "vertical_cap: 50"],
    [{ techo: "50 m AGL" }, "techo: 50 m AGL"],
    [{ description: "Stay below 50 m" }, "Stay below 50 m"],
    [{ kind: "keepOut", altitude: 30 }, "altitude: 30"],
    [{ kind: "keepOut", 限高: 120 }, "限高: 120"],
  ])("%j is not understood, and leaves the check incomplete", async (properties, part) => {
    const { fences } = await read(feature({ name: "A", kind: "keepIn", ...properties }));
    expect(fences).toMatchObject([{ ceilingM: null, notUnderstood: [part] }]);
    expect(omissionsOfFences(fences)).toEqual([{ code: "fenceNotUnderstood", params: { name: "A", parts: part } }]);
  });

  test("above the sea stay there when the anchor's altitude is corrected, until they are edited", async () => {
    const { fences } = await read(feature({ ceiling: "1800 ft AMSL", floor: 10 }), {}, { ...ANCHOR, altitudeM: 470 });
    const at = (altitudeM, given = fences) => placeFences(given, { ...ANCHOR, altitudeM });
    expect(at(470)).toEqual(fences);
    expect(at(0)).toEqual(fences);
    expect(at(500)).toMatchObject([{ floorM: 10, ceilingM: 48.64 }]);
    expect(at(600)).toMatchObject([{ floorM: 10, ceilingM: 10.01 }]);
    expect(at(470, at(600))).toEqual(fences);
    expect(at(500, [{ ...fences[0], ceilingM: 60 }])).toEqual([{ ...fences[0], ceilingM: 60, aboveSea: undefined }]);
  });

  test("above the sea are not trusted while the anchor has no altitude", async () => {
    const { fences } = await read(feature({ ceiling: "600 m MSL" }), {}, { ...ANCHOR, altitudeM: 0 });
    expect(fences[0].notUnderstood).toEqual(["ceiling: 600 m MSL"]);
  });

  test.each([
    ["Flight area", "relativeToGround", true],
    ["Flight area", "clampToGround", false],
    ["No-fly zone", "relativeToGround", false],
  ])("of the points of %s, %s, matter: %s", async (name, mode, matters) => {
    const { fences } = await read(
      kml(placemark(name, "", square(0.001, 7.5, 50), `<altitudeMode>${mode}</altitudeMode>`)),
    );
    expect(fences[0].notUnderstood !== undefined).toBe(matters);
  });
});

describe("shapes", () => {
  test.each([0.5, 15, 800, 5000])("a circle of %d m errs by under 3 cm, on the safe side", async (radius) => {
    const stage = new StageProjection(ANCHOR);
    for (const [kind, hint] of [
      ["keepOut", -1],
      ["keepIn", 1],
    ]) {
      const [{ pointsCm, pointsGeo }] = (await read(point({ kind, radius }))).fences;
      const outline = new Outline(pointsCm);
      // Far from the anchor, the stage's own frame bends.
      for (let bearing = 0; radius < 100 && bearing < 6.3; bearing += 0.01) {
        const errorCm =
          hint * outline.signedDistanceCm(radius * 100 * Math.cos(bearing), radius * 100 * Math.sin(bearing));
        expect(errorCm >= 0 && errorCm < 3.1).toBe(true);
      }
      for (const { latitude, longitude } of pointsGeo) {
        const midway = new StageProjection({ ...ANCHOR, latitude: (latitude + ANCHOR.latitude) / 2 });
        const errorM = hint * (radius - Math.hypot(stage.northM(latitude), midway.eastM(longitude)));
        expect(Math.abs(errorM)).toBeLessThan(0.04);
      }
    }
  });

  test("an ED-318 zone may have a circle in each of several layers", async () => {
    const layer = (lower, upper) => ({ lower, lowerReference: "AGL", upper, upperReference: "AMSL", uom: "ft" });
    const circle = (radius, ...heights) =>
      point({}, { extent: { subType: "Circle", radius }, layer: layer(...heights) }).geometry;
    const name = [
      { text: "Flugplatz", lang: "de-CH" },
      { text: "Airfield", lang: "en-GB" },
    ];
    const zone = feature(
      { name, type: "REQ_AUTHORIZATION", zoneAuthority: [{ name: [{ text: "Office" }], purpose: "AUTHORIZATION" }] },
      { type: "GeometryCollection", geometries: [circle(100, 0, 2000), circle(200, 100, 3000)] },
    );
    const { fences } = await read([zone, feature({ type: "NO_RESTRICTION" })]);
    expect(fences).toMatchObject([
      { name: "Airfield", kind: "keepOut", floorM: null, ceilingM: 109.6 },
      { name: "Airfield", kind: "keepOut", floorM: 30.48, ceilingM: 414.4 },
    ]);
    expect(fences.map(({ pointsCm }) => Math.round(pointsCm[0].x / 100))).toEqual([100, 200]);
    expect(omissionsOfFences(fences)).toEqual([]);
  });

  test("an ED-269 zone gives its radius in the unit of its heights", async () => {
    const volume = {
      ...{ uomDimensions: "FT", lowerLimit: 0, lowerVerticalReference: "AGL", upperLimit: 400 },
      ...{ upperVerticalReference: "AGL", horizontalProjection: { type: "Circle", center: [7.5, 46.5], radius: 1000 } },
    };
    const zone = { identifier: "Z1", name: "Prison", type: "COMMON", restriction: "PROHIBITED", geometry: [volume] };
    const { fences, warnings } = await read({ title: "Zones", features: [zone] });
    expect([fences, warnings]).toMatchObject([[{ name: "Prison", kind: "keepOut", ceilingM: 121.92 }], []]);
    expect(fences[0].pointsCm[0].x).toBeCloseTo(30_480, -1);
  });

  test.each([
    [feature({ name: "Cable" }, { type: "LineString", coordinates: square(0.001).slice(2) }), ['LineString "Cable"']],
    [point({ name: "Mast", kind: "keepOut" }), ['Point "Mast"']],
    [point({ name: "Mast", radius: "wide" }), ['Point "Mast" (radius: wide)']],
    [feature({ name: "Arc" }, { type: "CircularString" }), ['CircularString "Arc"']],
    [feature({ name: "NFZ" }, null), ['"NFZ"']],
    [point({ name: "Pilot" }), undefined],
    [point({ name: "Flight area", kind: "keepIn" }), undefined],
  ])("what makes no fence is kept with the first, unless it is a label (%#)", async (other, parts) => {
    expect((await read([FIELD, other])).fences.map(({ notUnderstood }) => notUnderstood)).toEqual([parts]);
  });

  test("a keep-in of another site does not vanish", async () => {
    const far = feature({ name: "Flight area" }, { type: "Polygon", coordinates: [square(0.001, 8.5)] });
    expect((await read([feature({ name: "NFZ" }), far])).fences[0].notUnderstood).toEqual(['"Flight area" (77 km)']);
  });

  test("a picture on the ground is no fence, and a link to more of the map is not understood", async () => {
    const box = "<LatLonBox><north>46.6</north><south>46.4</south><east>7.6</east><west>7.4</west></LatLonBox>";
    const others = `<GroundOverlay>${box}</GroundOverlay><NetworkLink><name>Zones</name></NetworkLink>`;
    expect((await read(kml(others + placemark("A")))).fences).toMatchObject([
      { name: "A", notUnderstood: ['NetworkLink "Zones"'] },
    ]);
  });
});

test("a KML zone's kind may be in its style's id, in a marked-up name, or in a folder that is named last", async () => {
  expect(await kindIn(kml(placemark("A", "<styleUrl>#no-fly</styleUrl>")))).toBe("keepOut");
  expect(await kindIn(kml(placemark("<b>No-fly</b> zone")))).toBe("keepOut");
  expect(await kindIn(kml(`<Folder>${placemark("A")}<name>No-fly zones</name></Folder>`))).toBe("keepOut");
});
