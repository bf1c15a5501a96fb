import { gzipSync } from "node:zlib";
import { NodeIO } from "@gltf-transform/core";
import { expect, test } from "vitest";
import { memorySource, plainEntry } from "#formats/files/byte-source.ts";
import { zipOf } from "#kit/import.ts";
import { greyPng, markerDocument, markerGlb, markerTileset } from "#kit/scenery.ts";
import { readAsset } from "./read-asset.ts";
import { Upload } from "./upload.ts";

const io = new NodeIO();
const paint = greyPng([[9, 200]]);
const entryOf = (bytes) => plainEntry("upload", memorySource(Buffer.from(bytes)));

async function read(kind, bytes) {
  const { path, files, warnings } = await readAsset(kind, entryOf(bytes));
  const stored = {};
  for await (const file of files) stored[file.path] = file.bytes;
  return { path, stored, warnings };
}

async function looseModel() {
  const { json, resources } = await io.writeJSON(markerDocument([[5, 0, 0]], 1, paint), { basename: "hall" });
  return { json, resources, files: { "hall.gltf": JSON.stringify(json), ...resources } };
}

async function partsOf(bytes) {
  const { path, stored, warnings } = await read("model", bytes);
  const [primitive] = (await io.readBinary(new Uint8Array(stored[path]))).getRoot().listMeshes()[0].listPrimitives();
  const image = primitive.getMaterial().getBaseColorTexture()?.getImage();
  return { max: primitive.getAttribute("POSITION").getMax([]), image: image && Buffer.from(image), warnings };
}

test("a model becomes one .glb, whether it came as one, embedded, or zipped with its files", async () => {
  const { json, resources, files } = await looseModel();
  const renamed = Object.entries(files).map(([name, bytes]) => [`Hall/${name.replace("paint", "maps/PAINT")}`, bytes]);
  for (const part of [...json.buffers, ...json.images]) {
    part.uri = `data:application/octet-stream;base64,${Buffer.from(resources[part.uri]).toString("base64")}`;
  }
  const glb = await io.writeBinary(markerDocument([[5, 0, 0]], 1, paint));
  const zips = await Promise.all([files, Object.fromEntries(renamed), { "a.GLB": glb }].map((one) => zipOf(one)));
  for (const bytes of [glb, `\uFEFF${JSON.stringify(json)}`, ...zips]) {
    expect(await partsOf(bytes)).toEqual({ max: [6, 1, 1], image: paint, warnings: [] });
  }
});

test("a missing texture is a warning, and missing geometry a refusal", async () => {
  const { "paint.png": _, ...files } = (await looseModel()).files;
  expect(await partsOf(await zipOf(files))).toEqual({
    max: [6, 1, 1],
    warnings: [expect.objectContaining({ code: "modelLacksTextures", params: { names: ["paint.png"] } })],
  });
  await expect(read("model", files["hall.gltf"])).rejects.toThrow(/needs hall.bin. Zip/);
});

test("a tileset is found in its folder, and gzipped tiles are unpacked", async () => {
  const { "tileset.json": json, "tiles/marker.glb": glb } = await markerTileset([[1, 2, 3]]);
  const zip = await zipOf({ "readme.txt": "", "city/Scene.json": json, "city/tiles/marker.glb": gzipSync(glb) });
  const { path, stored, warnings } = await read("tileset", zip);
  expect([path, warnings]).toEqual(["city/Scene.json", []]);
  expect(stored["city/tiles/marker.glb"]).toEqual(Buffer.from(glb));
});

test("what cannot be shown is refused with its cause", async () => {
  const glb = await markerGlb();
  const { "tileset.json": json } = await markerTileset([[1, 2, 3]]);
  const naming = (uri) => zipOf({ "tileset.json": json.replace("tiles/marker.glb", uri) });
  for (const [kind, bytes, cause] of [
    ["model", "", /empty/],
    ["model", "null", /not a glTF/],
    ["model", glb.subarray(0, -40), /cut short/],
    ["model", '{"asset":{"version":"2.0"}}', /no mesh/],
    ["model", await zipOf({ "a.glb": glb, "b.glb": glb }), /several models: a.glb, b.glb/],
    ["image", "<svg/>", /not a PNG, JPEG or WebP/],
    ["image", paint.subarray(0, -12), /cut short/],
    ["heightMap", paint, /2 by 1 pixels/],
    ["tileset", json, /not a ZIP/],
    ["tileset", await zipOf({ "a.glb": glb }), /no tileset.json/],
    ["tileset", await zipOf({ "tileset.json": "{" }), /not a 3D Tiles tileset/],
    ["tileset", await naming("gone.b3dm"), /lacks its tiles: gone.b3dm/],
    ["tileset", await zipOf({ "tileset.json": json, "tiles/marker.glb": "<html>404</html>" }), /None of its tiles/],
    ["tileset", await zipOf({ "tileset.json": json, "tiles/marker.glb": glb.subarray(0, 99) }), /None of its tiles/],
    ["tileset", await naming("tileset.json"), /no tiles/],
    ["tileset", await naming("../marker.glb"), /outside the ZIP/],
    ["tileset", await naming("https://example.com/marker.glb"), /outside the ZIP/],
  ]) {
    await expect(read(kind, bytes)).rejects.toMatchObject({ status: 400, message: expect.stringMatching(cause) });
  }
});

test("a ZIP that unpacks to more than its limit is refused before it is read", async () => {
  const zip = entryOf(await zipOf({ a: new Uint8Array(600), b: new Uint8Array(600) }));
  expect(await new Upload(zip, 1200).entries()).toHaveLength(2);
  await expect(new Upload(zip, 1199).entries()).rejects.toMatchObject({ status: 413 });
});
