import { strToU8, zipSync } from "fflate";

type Files = Record<string, Uint8Array | string>;

export function zipOf(files: Files): Uint8Array {
  const entries = Object.entries(files).map(([name, data]) => [name, typeof data === "string" ? strToU8(data) : data]);
  return zipSync(Object.fromEntries(entries), { level: 1 });
}

export interface GdtfPlan {
  name?: string;
  /** The mode's root is called Base. */
  geometries?: string;
  channels?: string;
  relations?: string;
  /** More children of `FixtureType`, such as its wheels. */
  more?: string;
  files?: Files;
}

/** A profile with one mode, Standard. By default it is a lamp with a dimmer. */
export function gdtfOf({
  name = "Lamp",
  geometries = `<Geometry Name="Base"><Beam Name="Beam"/></Geometry>`,
  channels = channelXml("Dimmer", "1"),
  relations = "",
  more = "",
  files,
}: GdtfPlan = {}): Uint8Array {
  const description = `<GDTF DataVersion="1.2"><FixtureType Name="${name}">${more}
    <Geometries>${geometries}</Geometries>
    <DMXModes><DMXMode Name="Standard" Geometry="Base">
      <DMXChannels>${channels}</DMXChannels><Relations>${relations}</Relations>
    </DMXMode></DMXModes></FixtureType></GDTF>`;
  return zipOf({ "description.xml": description, ...files });
}

/** `functions` are its `ChannelFunction` elements. By default it has one, called F, from 0 to 1. */
export function channelXml(
  attribute: string,
  offset: string,
  { geometry = "Base", dmxBreak = "1", functions = "" } = {},
): string {
  return `<DMXChannel Geometry="${geometry}" DMXBreak="${dmxBreak}" Offset="${offset}"><LogicalChannel Attribute="${attribute}">
    ${functions || `<ChannelFunction Name="F" Attribute="${attribute}" DMXFrom="0/1"/>`}</LogicalChannel></DMXChannel>`;
}

export function fixtureXml(
  uuid: string,
  { spec = "Lamp.gdtf", mode = "Standard", address = "1", more = "" } = {},
): string {
  return `<Fixture uuid="${uuid}" name="${uuid}"><GDTFSpec>${spec}</GDTFSpec><GDTFMode>${mode}</GDTFMode>
    <Addresses><Address break="0">${address}</Address></Addresses>${more}</Fixture>`;
}

/** A rig with one layer. `files` are its profiles and meshes. */
export function mvrOf(children: string, files: Files = { "Lamp.gdtf": gdtfOf() }, symbols = ""): Uint8Array {
  const scene = `<GeneralSceneDescription verMajor="1" verMinor="6"><Scene><AUXData>${symbols}</AUXData>
    <Layers><Layer name="Rig"><ChildList>${children}</ChildList></Layer></Layers></Scene></GeneralSceneDescription>`;
  return zipOf({ "GeneralSceneDescription.xml": scene, ...files });
}

/** A 3DS file of one triangle. */
export function triangle3ds(cornersMm = [0, 0, 0, 1000, 0, 0, 0, 2000, 500], face = [0, 1, 2]): Uint8Array {
  const words = (...values: number[]) => Buffer.from(Uint16Array.from(values).buffer);
  const chunk = (id: number, ...parts: Buffer[]) => {
    const content = Buffer.concat(parts);
    return Buffer.concat([words(id, content.length + 6, 0), content]);
  };
  const vertices = chunk(0x4110, words(3), Buffer.from(Float32Array.from(cornersMm).buffer));
  const mesh = chunk(0x4100, vertices, chunk(0x4120, words(1, ...face, 0)));
  return chunk(0x4d4d, chunk(0x3d3d, chunk(0x4000, Buffer.from("a\0"), mesh)));
}
