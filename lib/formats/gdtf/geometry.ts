import { quote } from "#contract/api/validation-issues.ts";
import { RIG_LIMITS } from "#contract/limits/rig-file-limits.ts";
import { rigFileMessages as messages } from "#contract/messages/rig-files.ts";
import type { Beam, Part, PartModel } from "#model/lighting/profile.ts";
import { IDENTITY, type Transform } from "#model/lighting/transform.ts";
import { lampColor, WHITE_KELVIN } from "./colors.ts";
import type { XmlElement } from "./xml-tree.ts";

const NOT_PARTS = ["Break", "WiringObject", "PinPatch", "Protocol"];
const BEAM_KINDS = new Map<string, Beam["kind"]>([
  ["Spot", "spot"],
  ["Rectangle", "rectangle"],
  ["None", "glow"],
  ["Glow", "glow"],
]);

/** One use of a top-level geometry, through a `GeometryReference`. */
export interface Instance {
  reference: XmlElement;
  outer: Instance | undefined;
  depth: number;
}

/** Where a geometry's name occurs in a mode. */
export interface Occurrence {
  part: number;
  instance: Instance | undefined;
}

export interface GeometrySource {
  topLevel: Map<string, XmlElement>;
  models: Map<string, PartModel>;
  /** Throws past a limit. */
  count(items: number): void;
}

/** A mode's tree, with each reference replaced by what it refers to. */
export function expandGeometry(root: XmlElement, { topLevel, models, count }: GeometrySource) {
  const parts: Part[] = [];
  const occurrences = new Map<string, Occurrence[]>();

  function occurs(element: XmlElement, occurrence: Occurrence): void {
    const name = element.get("Name");
    if (!occurrences.get(name)?.push(occurrence)) occurrences.set(name, [occurrence]);
  }

  function add(element: XmlElement, parent: number, outer: Instance | undefined): void {
    count(1);
    const part = parts.length;
    let [shape, instance] = [element, outer];
    occurs(element, { part, instance });
    while (shape.tag === "GeometryReference") {
      const name = shape.get("Geometry");
      const target = topLevel.get(name);
      if (!target) throw shape.badValue("Geometry");
      instance = { reference: shape, outer: instance, depth: (instance?.depth ?? 0) + 1 };
      if (instance.depth > RIG_LIMITS.depth) {
        throw shape.error(messages.rigFileTooDeep({ name: quote(name), most: RIG_LIMITS.depth }));
      }
      shape = target;
      occurs(shape, { part, instance });
    }
    const model = models.get(element.get("Model")) ?? models.get(shape.get("Model"));
    const beam = shape.tag === "Beam" && { beam: beamOf(shape) };
    parts.push({ name: element.get("Name"), parent, transform: positionOf(element), ...(model && { model }), ...beam });
    for (const child of shape.children) if (!NOT_PARTS.includes(child.tag)) add(child, part, instance);
  }

  add(root, -1, undefined);
  return { parts, occurrences };
}

/** The rows of the 3 by 3 part are the local axes, though the translation is the fourth column. */
function positionOf(element: XmlElement): Transform {
  const text = element.get("Position");
  if (text === "" || text === "None") return IDENTITY;
  const rows = element.numbers("Position", text, 16);
  return [0, 1, 2, 4, 5, 6, 8, 9, 10, 3, 7, 11].map((index) => rows[index]);
}

function beamOf(element: XmlElement): Beam {
  const positive = (name: string, fallback: number) => Math.max(element.number(name, fallback), 0);
  return {
    kind: BEAM_KINDS.get(element.get("BeamType")) ?? "wash",
    angleDeg: positive("BeamAngle", 25),
    radiusM: positive("BeamRadius", 0.05),
    lumens: positive("LuminousFlux", 10_000),
    color: lampColor(element.number("ColorTemperature", WHITE_KELVIN)),
  };
}
