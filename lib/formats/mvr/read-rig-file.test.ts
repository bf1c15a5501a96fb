import { BoxGeometry } from "three";
import { expect, test } from "vitest";
import { glbOf, pngOf } from "#kit/gltf.ts";
import { fixtureXml, gdtfOf, mvrOf, triangle3ds, zipOf } from "#kit/rig-files.ts";
import { memorySource } from "../files/byte-source.ts";
import { readRigBytes } from "./read-rig-file.ts";

async function read(bytes: Uint8Array) {
  const file = await readRigBytes(memorySource(bytes), "a.mvr");
  if (file.kind !== "mvr") throw new Error("It was not read as an MVR.");
  return { ...file, ...file.rig, codes: file.notes.map(({ code }) => code) };
}

const refusal = (bytes: Uint8Array) => read(bytes).catch(({ status, reason }) => [status, reason.code]);
const moved = (x: number) => `<Matrix>{1,0,0}{0,1,0}{0,0,1}{${x},0,0}</Matrix>`;
const TURNED = "<Matrix>{0,1,0}{-1,0,0}{0,0,1}{0,0,5000}</Matrix>";
const object = (geometries: string, tag = "SceneObject") => `<${tag}><Geometries>${geometries}</Geometries></${tag}>`;
const mesh = (file: string) => `<Geometry3D fileName="${file}"/>`;
const symdef = (uuid: string, children: string) => `<Symdef uuid="${uuid}"><ChildList>${children}</ChildList></Symdef>`;

test("groups, fixtures and symbols place what is inside them", async () => {
  const pair = fixtureXml("a", {
    more: `${moved(1000)}<ChildList>${fixtureXml("b", { more: moved(500) })}</ChildList>`,
  });
  const truss = object(`<Symbol symdef="OUTER">${moved(2000)}</Symbol>`, "Truss");
  const { fixtures, scenery, meshes, notes } = await read(
    mvrOf(
      `<GroupObject>${TURNED}<ChildList>${pair}${truss}</ChildList></GroupObject>`,
      { "Lamp.gdtf": gdtfOf(), "Bar.3ds": triangle3ds() },
      symdef("outer", `<Symbol symdef="inner">${moved(1000)}</Symbol>`) + symdef("inner", mesh("bar")),
    ),
  );
  expect([...fixtures, ...scenery].map(({ transform }) => transform.slice(9))).toEqual([
    [0, 1, 5],
    [0, 1.5, 5],
    [0, 3, 5],
  ]);
  expect([scenery[0].kind, notes]).toEqual(["truss", []]);
  expect(meshes.get(scenery[0].mesh)?.positions).toEqual(Float32Array.of(0, 0, 0, 1, 0, 0, 0, 2, 0.5));
});

test("a GLB's y is up, its -z is the rig's y, and its textures may be in other files", async () => {
  const geometry = new BoxGeometry(0, 0, 0).translate(1, 2, -3);
  const glb = Buffer.from(await glbOf([{ geometry, glowTexture: pngOf(1, 1, () => [0, 0, 0]) }]));
  const [image = ""] = /(?<="images":\[)\{.*?\}/.exec(glb.toString("latin1")) ?? [];
  glb.write(`{"uri":"a.png"}`.padEnd(image.length), glb.indexOf(image));
  const { meshes } = await read(mvrOf(object(mesh("a.glb")), { "a.glb": glb }));
  expect([...meshes.values()][0].positions.slice(0, 3)).toEqual(Float32Array.of(1, 3, 2));
});

test("an address has two forms, and 0 or nonsense is unpatched", async () => {
  const texts = ["512", "513", " 3.10 ", "0", "", "1.513", "A7"];
  const { fixtures, codes } = await read(mvrOf(texts.map((address, id) => fixtureXml(`f${id}`, { address })).join("")));
  const patches = fixtures.map(({ addresses: [at] }) => at && `${at.universe}.${at.address}`);
  expect(patches).toEqual(["1.512", "2.1", "3.10", null, null, null, null]);
  expect(codes).toEqual(["rigFixturesUnpatched", "rigValueIgnored", "rigValueIgnored"]);
});

test("a profile is found without its extension and in any case, and names and ids stay apart", async () => {
  const specs = ["Lamp", "LAMP.GDTF", "Other\u00a0lamp.gdtf"];
  const more = "<DMXInvertPan>true</DMXInvertPan><Color>0.64,0.33,21.26</Color>";
  const files = { "Lamp.gdtf": gdtfOf(), "Other lamp.gdtf": gdtfOf() };
  const { fixtures } = await read(mvrOf(specs.map((spec) => fixtureXml("a", { spec, more })).join(""), files));
  expect(fixtures.map(({ id, profile }) => `${id} ${profile}`)).toEqual(["a Lamp", "a-2 Lamp", "a-3 Lamp (2)"]);
  expect(fixtures[0]).toMatchObject({ invertPan: true, color: [1, 0, 0] });
});

test("what is broken costs only itself, and is named", async () => {
  const { fixtures, profiles, scenery, notes } = await read(
    mvrOf(
      ["Lamp", "Gone", "Text", "Cut"].map((spec) => fixtureXml(spec, { spec })).join("") +
        fixtureXml("Modeless", { mode: "Turbo" }) +
        fixtureXml("Lost", { more: "<Matrix>{1,0,NaN}</Matrix>" }) +
        object(`${["good", "short", "stray", "nan", "absent"].map(mesh).join("")}<Symbol symdef="loop"/>`),
      {
        "Lamp.gdtf": gdtfOf(),
        "Text.gdtf": "no archive",
        "Cut.gdtf": zipOf({ "description.xml": "<GDTF><FixtureType>" }),
        "good.3ds": triangle3ds(),
        "short.3ds": triangle3ds().subarray(0, 60),
        "stray.3ds": triangle3ds(undefined, [0, 1, 3]),
        "nan.3ds": triangle3ds(new Array(9).fill(Number.NaN)),
      },
      symdef("loop", `<Symbol symdef="loop"/>`),
    ),
  );
  expect([fixtures.length, profiles.length, scenery.length]).toEqual([5, 1, 1]);
  const named = ["Gone", "Text", "Cut", "Turbo", "Lost", "itself", "short", "stray", "nan", "absent"];
  expect(notes.map(({ detail }) => detail)).toEqual(named.map((name) => expect.stringContaining(name)));
});

test("a profile that claims to be huge is not unpacked", async () => {
  const bomb = Buffer.from(gdtfOf());
  // The unpacked size in the ZIP's directory.
  bomb.writeUInt32LE(2 ** 31, bomb.indexOf("PK\x01\x02") + 24);
  const { notes } = await read(mvrOf(fixtureXml("a"), { "Lamp.gdtf": bomb }));
  expect(notes).toMatchObject([{ code: "rigProfileUnread", params: { reason: { code: "rigFileTooLarge" } } }]);
});

test("symbols that multiply past the limit refuse the file, even if they hold nothing", async () => {
  const levels = Array.from({ length: 12 }, (_, level) =>
    symdef(`s${level}`, `<Symbol symdef="s${level + 1}"/>`.repeat(10)),
  );
  const bytes = mvrOf(object(`<Symbol symdef="s0"/>`), {}, levels.join("") + symdef("s12", ""));
  expect(await refusal(bytes)).toEqual([413, "rigFileTooMany"]);
});

test("a file that is no rig, is empty or is cut short is refused by its cause", async () => {
  const cut = zipOf({ "GeneralSceneDescription.xml": `<GeneralSceneDescription><Scene>${fixtureXml("a")}` });
  const files = [new Uint8Array(), zipOf({ "a.csv": "1" }), mvrOf(""), cut, mvrOf(fixtureXml("a")).subarray(0, 200)];
  const codes = ["rigFileUnknown", "rigFileUnknown", "rigFileEmpty", "xmlUnclosed", "zipEndMissing"];
  expect(await Promise.all(files.map(refusal))).toEqual(codes.map((code) => [400, code]));
});

test("a truss that has only a GDTF takes its shape from it, and a missing one is named", async () => {
  const truss = (spec: string) => `<Truss>${moved(2000)}<Geometries/><GDTFSpec>${spec}</GDTFSpec></Truss>`;
  const description = `<GDTF><FixtureType><Models><Model Name="M" Length="3" Width="0.5" Height="0.25"/></Models><Geometries>
    <Geometry Name="A" Model="M" Position="{1,0,0,1.5}{0,1,0,0}{0,0,1,0}{0,0,0,1}"/></Geometries></FixtureType></GDTF>`;
  const files = { "Span.gdtf": zipOf({ "description.xml": description }) };
  const { scenery, meshes, profiles, notes } = await read(mvrOf(truss("Span") + truss("Gone"), files));
  expect(scenery.map(({ kind, transform }) => [kind, ...transform.slice(9)])).toEqual([["truss", 3.5, 0, 0]]);
  expect(meshes.get(scenery[0].mesh)?.positions.slice(-3)).toEqual(Float32Array.of(1.5, 0.25, 0.125));
  expect([profiles, notes.map(({ detail }) => detail)]).toEqual([[], [expect.stringContaining("Gone")]]);
});
