import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { readFenceFile } from "./fence-file.ts";

const ANCHOR = { latitude: 46.5, longitude: 7.5, altitudeM: 0 };
const CORNERS = [
  [46.499, 7.499],
  [46.499, 7.501],
  [46.501, 7.5],
];
const pointsGeo = CORNERS.map(([latitude, longitude]) => ({ latitude, longitude }));
const read = (text, options) => readFenceFile(Buffer.from(text), ANCHOR, options);
const pairs = (...points) => points.map((point) => point.join(" ")).join("\r\n");
const item = (command, size, [latitude, longitude]) =>
  [0, 0, 0, command, size, 0, 0, 0, latitude, longitude, 0, 1].join("\t");
const list = (...items) => ["QGC WPL 110", ...items.flat()].join("\n");
const outline = (command) => CORNERS.map((corner) => item(command, 3, corner));
const plan = (geoFence) => JSON.stringify({ fileType: "Plan", geoFence });

test.each([
  ["a .fen, without its return point", `#saved by APM Planner\n${pairs([46.5, 7.5], ...CORNERS, CORNERS[0])}`],
  ["a .poly", `#saved by Mission Planner\n${pairs(...CORNERS, CORNERS[0])}\n\n`],
  ["a .poly with decimal commas", pairs(...CORNERS, CORNERS[0]).replaceAll(".", ",")],
  ["a waypoint list", list(item(5000, 0, [46.5, 7.5]), outline(5001))],
  ["a plan of version 1", plan({ version: 1, polygon: CORNERS })],
])("%s is a keep-in", async (_, text) => {
  expect((await read(text)).fences).toMatchObject([{ kind: "keepIn", pointsGeo }]);
});

test("a waypoint list's polygons are told apart by their counts", async () => {
  const { fences } = await read(list(outline(5002), outline(5002), item(5003, 300, [46.5, 7.5])));
  expect(fences).toMatchObject([{ kind: "keepOut", pointsGeo }, { kind: "keepOut", pointsGeo }, { kind: "keepIn" }]);
});

test.each([
  ["a circle about the home point", { inclusion: true, homeCentered: true, circle: { center: [0, 0], radius: 50 } }],
  ["keep-ins that overlap", { inclusion: true, circle: { center: [46.5, 7.5], radius: 50 } }],
])("%s is not understood", async (_, circle) => {
  const { fences } = await read(plan({ polygons: [{ inclusion: true, polygon: CORNERS }], circles: [circle] }));
  expect(fences[0].notUnderstood).toHaveLength(1);
});

test.each([
  [/no polygon or circle/, plan({ polygons: [], circles: [] })],
  [/radius is -1/, plan({ circles: [{ circle: { center: [46.5, 7.5], radius: -1 } }] })],
  [/line 2: The polygon that starts here does not have the 3 corners/, list(outline(5001).slice(1), outline(5002))],
  [/line 2: "46.499 7.5O1" is not 2 numbers/, pairs(...CORNERS).replace("7.501", "7.5O1")],
  [/not closed/, pairs([46.5, 7.5], ...CORNERS)],
  [/Put the latitude first/, pairs(...[...CORNERS, CORNERS[0]].map((corner) => corner.toReversed()))],
])("a file is refused: %s", async (message, text) => {
  await expect(read(text)).rejects.toThrow(message);
});

const corpus = process.env.SWARMSTAGE_CORPUS && `${process.env.SWARMSTAGE_CORPUS}/fences`;

test.runIf(corpus)("real files give what their makers' own readers do", async () => {
  for (const name of readdirSync(corpus).filter((file) => file.endsWith(".expected.json"))) {
    const { polygons, circles = [] } = JSON.parse(readFileSync(`${corpus}/${name}`, "utf8"));
    const [latitude, longitude] = polygons[0].firstLatLon;
    const bytes = readFileSync(`${corpus}/${name.replace(".expected.json", "")}`);
    const { fences, warnings } = await readFenceFile(bytes, { latitude, longitude, altitudeM: 0 });
    expect(warnings).toEqual([]);
    expect(fences.map(({ kind }) => kind === "keepIn")).toEqual(
      [...polygons, ...circles].map(({ inclusion }) => inclusion),
    );
    for (const [index, { vertices, lastLatLon }] of polygons.entries()) {
      expect(fences[index].pointsGeo).toHaveLength(vertices);
      expect(Object.values(fences[index].pointsGeo.at(-1))).toEqual(
        lastLatLon.map((degrees) => expect.closeTo(degrees, 6)),
      );
    }
  }
});
