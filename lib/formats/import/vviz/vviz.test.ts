import { readFile } from "node:fs/promises";
import { expect, test } from "vitest";
import { ImportError } from "#formats/files/import-error.ts";
import { memoryFileSet } from "#formats/files/open-file-set.ts";
import { corpusPath, describeWithCorpus } from "#kit/corpus.ts";
import { detailsOf } from "#kit/import.ts";
import { keysOf, valueAt } from "#model/curves/keys.ts";
import { readAs } from "../read-show.ts";
import { vviz } from "./vviz.ts";

const actions = [
  { r: 255, g: 0, b: 0 },
  { r: 0, g: 255, b: 0, frames: 20 },
  { r: 0, g: 0, b: 250, w: 10, frames: null },
];
const steps = [
  { dx: 1, dy: 0, dz: 0, dh: 90 },
  { dx: 0, dy: 4, dz: -1, dt: 2 },
];
const drone = (agent = {}) => ({
  agentDescription: { homeX: 1, homeY: 2, homeZ: 3, agentTraversal: steps, ...agent },
  payloadDescription: [{ type: "Smoke" }, { type: "Light", payloadActions: actions }],
});
const document = (changes = {}) => ({
  defaultPositionRate: 2,
  defaultColorRate: 10,
  performances: [drone()],
  ...changes,
});

async function read(content, options = {}) {
  const isFile = typeof content === "string" || Buffer.isBuffer(content);
  const fileSet = await memoryFileSet({ "a.vviz": isFile ? content : JSON.stringify(content) });
  expect(await vviz.recognises(fileSet)).toBe(true);
  const result = await readAs(vviz, fileSet, options);
  const [first] = result.show.tracks[0].sections;
  const at = (timeS, curves) => curves.split(" ").map((curve) => valueAt(curve, keysOf(first, curve), timeS));
  return { ...result, at };
}

test("steps add up from home, with Z to the north, X to the east and headings anticlockwise from south", async () => {
  const { at } = await read(document());
  expect(at(0, "x y z yaw")).toEqual([300, 100, 200, 180]);
  expect(at(0.5, "x y z yaw")).toEqual([300, 200, 200, 90]);
  expect(at(1.5, "x y z")).toEqual([250, 200, 400]);
});

test("frames is a delay unless the option says hold, and the warnings say which", async () => {
  const delay = await read(document());
  expect([1.99, 2, 2.1].map((timeS) => delay.at(timeS, "r g b").join())).toEqual(["255,0,0", "0,255,0", "10,10,255"]);
  expect(detailsOf(delay.warnings).join()).toMatch(/read as the delay.*Payloads.*white/);
  const hold = await read(document(), { vvizFrames: "hold" });
  expect([0.09, 0.1, 2.1].map((timeS) => hold.at(timeS, "g")[0])).toEqual([0, 255, 10]);
  expect(detailsOf(hold.warnings)[0]).toContain("holds");
});

test.each([
  ["Verge_X1", {}, [0, 255, 10]],
  ["VERGE X7", {}, [0, 255, 10]],
  ["Verge_X1", { vvizFrames: "delay" }, [0, 0, 10]],
  ["IOStar", {}, [0, 0, 10]],
  [null, {}, [0, 0, 10]],
])("the airframe %s tells what frames means, under the options %o", async (airframe, options, greens) => {
  const { at } = await read(document({ performances: [drone({ airframe })] }), options);
  expect([0.09, 0.1, 2.1].map((timeS) => at(timeS, "g")[0])).toEqual(greens);
});

test("rates and an offset count even when they follow the drones", async () => {
  const late = await read({ performances: [drone()], defaultPositionRate: 2, defaultColorRate: 10, timeOffsetSecs: 5 });
  expect(late.at(6.5, "z r")).toEqual([400, 255]);
});

test("what a negative offset puts before the start is cut off", async () => {
  const { at } = await read(document({ timeOffsetSecs: -2 }));
  expect(at(0, "z r g")).toEqual([500, 0, 255]);
});

test("the name, the tags and the location are kept, in UTF-16 too", async () => {
  const eventTags = [
    { time: 9, tagType: "Finale" },
    { time: 1, tagType: "Scene", tagID: "龙" },
  ];
  const text = JSON.stringify(
    document({ performanceName: "港", eventTags, globalReferenceFrame: { lat: 1, lon: 2, alt: 3 } }),
  );
  expect((await read(Buffer.from(`\ufeff${text}`, "utf16le"))).header).toEqual({
    name: "港",
    cues: [
      { timeS: 1, name: "龙" },
      { timeS: 9, name: "Finale" },
    ],
    location: { latitude: 1, longitude: 2, altitudeM: 3 },
  });
});

test.each([
  [document({ performances: [drone(), drone({ homeY: null })] }), "performances[1].agentDescription.homeY is null"],
  [document({ performances: [drone({ homeX: 1e9 })] }), "which is beyond 100000"],
  [document({ defaultPositionRate: undefined }), "defaultPositionRate is missing"],
  [document({ coordinateFrame: "ned" }), 'coordinateFrame is "ned"'],
  [document({ performances: [] }), "no performances"],
  [JSON.stringify(document()).slice(0, -30), "not valid JSON"],
])("refusal %# names the file and the cause", async (content, message) => {
  const error = await read(content).catch((caught) => caught);
  expect(error).toBeInstanceOf(ImportError);
  expect(error.message).toMatch(/^a\.vviz: /);
  expect(error.message).toContain(message);
});

describeWithCorpus("VVIZ from Drotek's exporter", () => {
  test("plays as the show that it was made from", async () => {
    const { show, at } = await read(await readFile(corpusPath("vviz/GENERATED-by-drotek-exporter.vviz")));
    expect(show.tracks[0].sections).toHaveLength(5);
    expect(at(5, "x y z r g b").map(Math.round)).toEqual([-224, -12, 50, 255, 0, 0]);
    expect(at(10, "z r g b")).toEqual([100, 0, 255, 0]);
    expect(at(40, "z r g b")).toEqual([100, 0, 0, 255]);
  });
});
