import { expect, test } from "vitest";
import { channelXml, type GdtfPlan, gdtfOf, triangle3ds } from "#kit/rig-files.ts";
import { RigEvaluator } from "#model/lighting/rig-evaluator.ts";
import { fixtureState } from "#model/lighting/rig-state.ts";
import { IDENTITY } from "#model/lighting/transform.ts";
import { memorySource } from "../files/byte-source.ts";
import { Archive } from "./archive.ts";
import { ImportJob } from "./import-job.ts";
import { readGdtf } from "./read-gdtf.ts";

/** The profile, and its state for universe 1's slots. Its second break is at 101. */
async function patched(plan: GdtfPlan, starts = [1, 101]) {
  const job = new ImportJob("a.gdtf");
  const profile = await readGdtf(await Archive.open("a.gdtf", memorySource(gdtfOf(plan)), job));
  const addresses = starts.map((address) => ({ universe: 1, address }));
  const fixture = { id: "a", name: "", number: "", profile: "Lamp", mode: "Standard", addresses, transform: IDENTITY };
  // As it reaches a station.
  const evaluator = new RigEvaluator({ profiles: JSON.parse(JSON.stringify([profile])), fixtures: [fixture] });
  const at = (...slots: number[]) => {
    const levels = new Map([[1, Uint8Array.from({ length: 512 }, (_, index) => slots[index] ?? 0)]]);
    return fixtureState(evaluator.evaluate(levels, null), 0);
  };
  return { profile, mode: profile.modes[0], job, at, beams: evaluator.state.beams };
}

const fn = (attribute: string, from: string, more = "", sets = "") =>
  `<ChannelFunction Name="F" Attribute="${attribute}" DMXFrom="${from}" ${more}>${sets}</ChannelFunction>`;
const span = (from: number, to: number) => `PhysicalFrom="${from}" PhysicalTo="${to}"`;

test("24 bits in any order, over a range that descends", async () => {
  const { at, mode } = await patched({
    channels: channelXml("Tilt", "4,3,5", { functions: fn("Tilt", "0/1", span(135, -135)) }),
  });
  expect(mode.footprints).toEqual([5]);
  expect([at().tiltDeg, at(0, 0, 255, 255, 255).tiltDeg]).toEqual([135, -135]);
  expect(at(0, 0, 0, 64, 0).tiltDeg).toBeCloseTo(67.5, 3);
});

test("a DMX value widens by repeating its byte, or by shifting", async () => {
  const functions = ["0/1", "128/1s", "192/1"].map((from) => fn("Zoom", from, span(5, 9))).join("");
  const { mode } = await patched({ channels: channelXml("Zoom", "1,2", { functions }) });
  expect(mode.channels[0].ranges.map(({ dmx }) => dmx)).toEqual([
    [0, 0x7fff],
    [0x8000, 0xc0bf],
    [0xc0c0, 0xffff],
  ]);
});

test.each([
  `<ChannelSet DMXFrom="0/1" ${span(0, 0)}/><ChannelSet DMXFrom="32/1" ${span(1, 1)}/>`,
  `<ChannelSet DMXFrom="0/1" Name="Closed"/><ChannelSet DMXFrom="32/1" Name="Shutter open"/>`,
])("a shutter is closed or open by its channel sets: %s", async (sets) => {
  const { at } = await patched({
    channels: channelXml("Shutter1", "1", { functions: fn("Shutter1", "0/1", "", sets) }),
  });
  expect([0, 31, 32, 255].map((value) => at(value).intensity)).toEqual([0, 0, 1, 1]);
});

test("a mode master chooses among functions that overlap", async () => {
  const under = (from: number, to: number) => `ModeMaster="Base_Control1" ModeFrom="${from}/1" ModeTo="${to}/1"`;
  const functions =
    fn("Pan", "0/1", `${span(0, 510)} ${under(0, 9)}`) +
    fn("Pan", "0/1", `${span(0, -99)} ${under(10, 19)}`) +
    fn("PanRotate", "100/1", under(10, 19));
  const { at } = await patched({ channels: channelXml("Pan", "1", { functions }) + channelXml("Control1", "2") });
  expect([at(200, 9), at(50, 10), at(200, 10), at(50, 20)].map(({ panDeg }) => panDeg)).toEqual([400, -50, null, null]);
});

test("emitters add up in their own colours, and filters and a wheel take light away", async () => {
  const sets = [1, 2, -2147483648].map(
    (slot, index) => `<ChannelSet DMXFrom="${index * 10}/1" WheelSlotIndex="${slot}"/>`,
  );
  const { at } = await patched({
    more: `<PhysicalDescriptions><Emitters><Emitter Name="E" Color="0.3,0.6,71.52"/></Emitters></PhysicalDescriptions>
      <Wheels><Wheel Name="W"><Slot Color="0.3127,0.329,100"/><Slot Color="0.64,0.33,21.26"/></Wheel></Wheels>`,
    channels: [
      channelXml("ColorAdd_W", "1"),
      channelXml("ColorAdd_GY", "2", { functions: fn("ColorAdd_GY", "0/1", `Emitter="E"`) }),
      channelXml("ColorSub_C", "3"),
      channelXml("Color1", "4", {
        functions: fn("Color1", "0/1", `Wheel="W"`, sets.join("")) + fn("Color1WheelSpin", "200/1"),
      }),
    ].join(""),
  });
  const rgb = (r: number, g: number, b: number) => ({
    r: expect.closeTo(r, 2),
    g: expect.closeTo(g, 2),
    b: expect.closeTo(b, 2),
  });
  expect(at(0, 255).color).toEqual(rgb(0, 1, 0));
  expect(at(255, 255).color).toEqual(rgb(0.5, 1, 0.5));
  expect(at(255, 0, 51).color).toEqual(rgb(0.8, 1, 1));
  expect([10, 20, 200].map((wheel) => at(255, 0, 0, wheel).color)).toEqual([rgb(1, 0, 0), rgb(1, 1, 1), null]);
});

test("references repeat their channels, each pixel shines alone, and a master dims once", async () => {
  const pixel = (index: number) => `<GeometryReference Name="P${index}" Geometry="Pixel"
    Position="{1,0,0,${index}}{0,1,0,0}{0,0,1,0}{0,0,0,1}"><Break DMXBreak="2" DMXOffset="${index}"/></GeometryReference>`;
  const { at, beams, mode } = await patched({
    geometries: `<Beam Name="Pixel"/><Geometry Name="Base">${pixel(1)}${pixel(2)}</Geometry>`,
    channels:
      channelXml("Dimmer", "1") +
      channelXml("Dimmer", "None", { geometry: "Pixel" }) +
      channelXml("ColorAdd_R", "1", { geometry: "Pixel", dmxBreak: "Overwrite" }),
    relations: ["Base_Dimmer", "Pixel_Dimmer"]
      .map((master) => `<Relation Master="${master}" Follower="Pixel_ColorAdd_R.ColorAdd_R.F" Type="Multiply"/>`)
      .join(""),
  });
  expect(mode.footprints).toEqual([1, 2]);
  expect(at(51, ...new Array(99).fill(0), 0, 255)).toMatchObject({ intensity: 0.2, color: { r: 1, g: 0, b: 0 } });
  expect([[...beams.color], [...beams.originM]]).toEqual([
    [0, 0, 0, 1, 0, 0],
    [1, 0, 0, 2, 0, 0],
  ]);
});

test.each([
  ["Multiply", [0, 0.2]],
  ["Override", [1, 0.2]],
])("a %s relation lets a master act beyond its own geometry", async (type, intensities) => {
  const { at } = await patched({
    geometries: `<Geometry Name="Base"><Geometry Name="Master"/><Beam Name="Beam"/></Geometry>`,
    channels: channelXml("Dimmer", "1", { geometry: "Master" }) + channelXml("Dimmer", "2", { geometry: "Beam" }),
    relations: `<Relation Master="Master_Dimmer" Follower="Beam_Dimmer.Dimmer.F" Type="${type}"/>`,
  });
  expect([at(0, 255).intensity, at(51, 255).intensity]).toEqual(intensities);
});

test("the rows of a position are the local axes", async () => {
  const geometries = `<Beam Name="Base" Position="{1,0,0,0}{0,0,1,0}{0,-1,0,0.5}{0,0,0,1}"/>`;
  const { beams } = await patched({ geometries });
  expect([...beams.direction, ...beams.originM].map((value) => value + 0)).toEqual([0, 1, 0, 0, 0, 0.5]);
});

test("a stub's channels are counted, and are no dimmers", async () => {
  const channels = channelXml("Dimmer1", "1") + channelXml("Dimmer2", "2");
  const { profile, mode, at } = await patched({ geometries: `<Geometry Name="Base"/>`, channels });
  expect([profile.isStub, mode.footprints, at(255, 255).intensity]).toEqual([true, [2], null]);
});

test("a mesh is stretched to its model's box, and a broken one gives way to the primitive", async () => {
  const model = (name: string) =>
    `<Model Name="${name}" File="${name}" Length="0.5" Width="0.25" Height="2" PrimitiveType="Base1_1"/>`;
  const { mode, job } = await patched({
    more: `<Models>${model("Good")}${model("Bad")}</Models>`,
    geometries: `<Geometry Name="Base" Model="Good"><Beam Model="Bad"/></Geometry>`,
    files: { "Models/3DS/good.3DS": triangle3ds(), "models/gltf/Bad.glb": "glTF and no more" },
  });
  expect([...(job.meshes.get(mode.parts[0].model?.mesh ?? "")?.positions ?? [])]).toEqual([
    0, 0, 0, 0.5, 0, 0, 0, 0.25, 2,
  ]);
  expect(mode.parts[1].model).toEqual({ primitive: "base", sizeM: [0.5, 0.25, 2] });
  expect(job.notes).toMatchObject([{ code: "rigMeshUnread", detail: expect.stringContaining("Bad.glb") }]);
});

test("references that contain themselves, or multiply past the limit, are refused", async () => {
  const level = (name: string, inner: string, copies: number) =>
    `<Geometry Name="${name}">${`<GeometryReference Geometry="${inner}"/>`.repeat(copies)}</Geometry>`;
  await expect(patched({ geometries: level("Base", "Base", 1) })).rejects.toMatchObject({
    reason: { code: "rigFileTooDeep" },
  });
  const geometries = `${level("Base", "A", 999)}${level("A", "B", 999)}${level("B", "C", 999)}<Beam Name="C"/>`;
  await expect(patched({ geometries })).rejects.toMatchObject({ status: 413, reason: { code: "rigFileTooMany" } });
});

test("a break that is not patched costs only the beams that it acts on", async () => {
  const geometries = `<Geometry Name="Base"><Beam Name="Main"/><Beam Name="Ring"/></Geometry>`;
  const channels =
    channelXml("Pan", "1", { functions: fn("Pan", "0/1", span(-90, 90)) }) +
    channelXml("Dimmer", "2", { geometry: "Main" }) +
    channelXml("Dimmer", "1", { geometry: "Ring", dmxBreak: "2" });
  const { at, beams } = await patched({ geometries, channels }, [1]);
  expect(at(255, 0)).toMatchObject({ intensity: null, color: null, panDeg: 90 });
  expect(at(0, 255)).toMatchObject({ intensity: 1, panDeg: -90 });
  expect([...beams.intensity]).toEqual([1, 0]);
});
