import { quote } from "#contract/api/validation-issues.ts";
import { RIG_LIMITS } from "#contract/limits/rig-file-limits.ts";
import { rigFileMessages as messages } from "#contract/messages/rig-files.ts";
import type { SceneryPiece } from "#model/lighting/rig.ts";
import { compose, IDENTITY, TRANSFORM_LENGTH, type Transform } from "#model/lighting/transform.ts";
import { type ImportJob, reasonOfLoss } from "../gdtf/import-job.ts";
import type { XmlElement } from "../gdtf/xml-tree.ts";

/** Of a scale, and of a distance in metres from the rig's origin. */
const LARGEST = 1e8;

export interface PlacedFixture {
  element: XmlElement;
  transform: Transform;
}

export interface PlacedFile extends Omit<SceneryPiece, "mesh"> {
  file: string;
}

/** Every fixture and every use of a mesh, in the rig's frame, with groups and symbols expanded. */
export function flattenScene(scene: XmlElement, job: ImportJob) {
  const fixtures: PlacedFixture[] = [];
  const pieces: PlacedFile[] = [];
  /** Pieces whose `file` is a GDTF, since they have no meshes of their own. */
  const described: PlacedFile[] = [];
  const uuidOf = (element: XmlElement, name: string) => element.get(name).toLowerCase();
  const symbols = new Map(scene.all("AUXData", "Symdef").map((symbol) => [uuidOf(symbol, "uuid"), symbol]));

  /** `within` lists the symbols that are being expanded. An element that is broken costs only itself and its children. */
  function visit(element: XmlElement, parent: Transform, outerKind: SceneryPiece["kind"], within: XmlElement[]): void {
    const { tag } = element;
    if (tag === "FocusPoint") return;
    const kind = tag === "Truss" ? "truss" : tag === "SceneObject" ? "object" : outerKind;
    if (tag === "Fixture") job.spend("fixtures");
    else if (within.length > 0 || tag === "Symbol" || tag === "Geometry3D") job.spend("pieces");
    try {
      const transform = placed(element, parent);
      const children = [...element.all("Geometries"), ...element.all("ChildList")].flatMap((list) => list.children);
      const spec = element.child("GDTFSpec")?.text;
      if (tag === "Fixture") fixtures.push({ element, transform });
      else if (tag === "Geometry3D") pieces.push({ kind, file: element.get("fileName"), transform });
      else if (tag === "Symbol") {
        const symbol = symbolOf(element, within);
        for (const child of symbol.child("ChildList")?.children ?? [])
          visit(child, transform, kind, [...within, symbol]);
      } else if (spec && !element.child("Geometries")?.children.length) described.push({ kind, file: spec, transform });
      for (const child of children) visit(child, transform, kind, within);
    } catch (error) {
      job.note(messages.rigObjectLeftOut({ name: labelOf(element), reason: reasonOfLoss(error) }));
    }
  }

  function symbolOf(element: XmlElement, within: XmlElement[]): XmlElement {
    const symbol = symbols.get(uuidOf(element, "symdef"));
    if (!symbol) throw element.badValue("symdef");
    if (within.length < RIG_LIMITS.depth && !within.includes(symbol)) return symbol;
    throw element.error(messages.rigFileTooDeep({ name: labelOf(symbol), most: RIG_LIMITS.depth }));
  }

  for (const layer of scene.all("Layers", "Layer")) visit(layer, IDENTITY, "object", []);
  return { fixtures, pieces, described };
}

export function labelOf(element: XmlElement): string {
  return element.get("name") ? quote(element.get("name")) : element.tag;
}

/** A `Matrix` is a `Transform` whose origin is in millimetres. */
function placed(element: XmlElement, parent: Transform): Transform {
  const matrix = element.child("Matrix");
  if (!matrix?.text) return parent;
  const numbers = matrix.numbers("Matrix", matrix.text, TRANSFORM_LENGTH);
  const transform = compose(
    parent,
    numbers.map((value, index) => (index < 9 ? value : value / 1000)),
  );
  if (transform.some((value) => Math.abs(value) > LARGEST)) throw matrix.badValue("Matrix", matrix.text);
  return transform;
}
