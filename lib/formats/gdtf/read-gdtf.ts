import { RIG_LIMITS } from "#contract/limits/rig-file-limits.ts";
import { rigFileMessages as messages } from "#contract/messages/rig-files.ts";
import type { Part, PartModel, Profile } from "#model/lighting/profile.ts";
import type { Triple } from "#model/lighting/transform.ts";
import { stemOf } from "../files/entry-names.ts";
import { ImportError } from "../files/import-error.ts";
import type { Archive } from "./archive.ts";
import { expandGeometry } from "./geometry.ts";
import { readMesh, stretched } from "./read-mesh.ts";
import { type ModeSource, readMode } from "./read-mode.ts";
import { byName, XmlElement } from "./xml-tree.ts";

export const GDTF_DESCRIPTION = "description.xml";
const PRIMITIVES = new Map<string, PartModel["primitive"]>([
  ["Cylinder", "cylinder"],
  ["Conventional", "cylinder"],
  ["Sphere", "sphere"],
  ["Base", "base"],
  ["Yoke", "yoke"],
  ["Head", "head"],
]);
const MESH_FOLDERS = ["gltf", "gltf_low", "gltf_high", "3ds", "3ds_low", "3ds_high"];

/** Its meshes and notes go to the archive's job. Throws an `ImportError`. */
export async function readGdtf(archive: Archive): Promise<Profile> {
  const type = await readType(archive);
  const modeElements = type.all("DMXModes", "DMXMode");
  if (modeElements.length === 0) throw type.error(messages.rigFileLacks({ name: "DMXMode" }));

  const geometries = type.child("Geometries")?.children ?? [];
  let items = 0;
  const source: ModeSource = {
    topLevel: byName(geometries),
    models: await readModels(type, archive),
    attributes: byName(type.all("AttributeDefinitions", "Attributes", "Attribute")),
    emitters: byName(type.all("PhysicalDescriptions", "Emitters", "Emitter")),
    filters: byName(type.all("PhysicalDescriptions", "Filters", "Filter")),
    wheels: byName(type.all("Wheels", "Wheel")),
    count(more) {
      items += more;
      const most = RIG_LIMITS.profileItems;
      if (items > most) throw type.error(messages.rigFileTooMany({ most, things: messages.rigFileItems() }), 413);
      archive.job.spend("items", more);
    },
  };
  const firstRoot = geometries[0] ?? new XmlElement("Geometry", {}, GDTF_DESCRIPTION, 1);
  const modes = modeElements.map((mode) =>
    readMode(mode, source.topLevel.get(mode.get("Geometry")) ?? firstRoot, source),
  );
  const channels = modes.flatMap((mode) => mode.channels);
  return {
    name: type.get("Name") || stemOf(archive.name),
    manufacturer: type.get("Manufacturer"),
    isStub: !channels.some(({ offsets, ranges }) => offsets.length > 0 && ranges.length > 0),
    modes,
  };
}

/** The parts of what is only a shape, such as a truss. It needs no mode. Throws an `ImportError`. */
export async function readGdtfParts(archive: Archive): Promise<Part[]> {
  const type = await readType(archive);
  const geometries = type.child("Geometries")?.children ?? [];
  const topLevel = byName(geometries);
  const root = topLevel.get(type.all("DMXModes", "DMXMode")[0]?.get("Geometry")) ?? geometries[0];
  const models = await readModels(type, archive);
  const count = (more: number) => archive.job.spend("items", more);
  const parts = root ? expandGeometry(root, { topLevel, models, count }).parts : [];
  if (!parts.some(({ model }) => model)) throw type.error(messages.rigFileLacks({ name: "Model" }));
  return parts;
}

async function readType(archive: Archive): Promise<XmlElement> {
  const entry = archive.find(GDTF_DESCRIPTION);
  if (!entry) throw new ImportError(archive.name, messages.rigFileLacks({ name: GDTF_DESCRIPTION }));
  const document = await archive.readXml(entry);
  const [type] = document.all("GDTF", "FixtureType");
  if (!type) throw document.error(messages.rigFileLacks({ name: "FixtureType" }));
  return type;
}

/** A model whose mesh is broken keeps its primitive. */
async function readModels(type: XmlElement, archive: Archive): Promise<Map<string, PartModel>> {
  const models = new Map<string, PartModel>();
  for (const element of type.all("Models", "Model")) {
    const [file, kind] = [element.get("File"), element.get("PrimitiveType").replace("1_1", "")];
    const sizeM: Triple = [element.number("Length", 0), element.number("Width", 0), element.number("Height", 0)];
    const mesh = file && (await meshOf(archive, file, sizeM).catch((error) => archive.noteLostMesh(error)));
    // A pigtail only marks where the cables leave.
    if (!mesh && (kind === "Pigtail" || sizeM.every((size) => size <= 0))) continue;
    models.set(element.get("Name"), { ...(mesh && { mesh }), primitive: PRIMITIVES.get(kind) ?? "box", sizeM });
  }
  return models;
}

async function meshOf(archive: Archive, file: string, sizeM: Triple): Promise<string | undefined> {
  const paths = MESH_FOLDERS.map((folder) => `models/${folder}/${file}.${folder.startsWith("gltf") ? "glb" : "3ds"}`);
  const entry = archive.find(...paths, `${file}.glb`, `${file}.3ds`, file);
  if (!entry) throw new ImportError(file, messages.rigFileAbsent());
  const mesh = await readMesh(archive, entry);
  return mesh.indices.length > 0 ? archive.job.addMesh(stretched(mesh, sizeM)) : undefined;
}
