import type { Channel, ChannelRange, Mode, Part } from "#model/lighting/profile.ts";
import { UNIVERSE_SLOTS } from "#model/lighting/rig.ts";
import { expandGeometry, type GeometrySource, type Instance } from "./geometry.ts";
import { type ColorSource, dmxValue, functionSpans, rangesOf } from "./ranges.ts";
import type { XmlElement } from "./xml-tree.ts";

const MOST_BYTES = 4;

export type ModeSource = GeometrySource & ColorSource;

/** A `DMXChannel` as the file has it, before references repeat it. */
interface Template {
  element: XmlElement;
  /** What links call it: `Geometry_Attribute`. */
  name: string;
  attribute: string;
  offsets: number[];
  restValue: number;
  functions: Array<{ element: XmlElement; path: string; ranges: ChannelRange[] }>;
}

interface Placed {
  template: Template;
  instance: Instance | undefined;
  part: number;
  /** GDTF's own number. */
  breakNumber: number;
  offsets: number[];
}

export function readMode(element: XmlElement, root: XmlElement, source: ModeSource): Mode {
  const { parts, occurrences } = expandGeometry(root, source);
  const placed = element.all("DMXChannels", "DMXChannel").flatMap((channel) => {
    const template = templateOf(channel, source);
    const items = template.functions.reduce((sum, { ranges }) => sum + Math.max(ranges.length, 1), 1);
    // A channel whose geometry is not in the tree still takes its slots, and acts on the whole fixture.
    const uses = occurrences.get(channel.get("Geometry")) ?? [{ part: 0, instance: undefined }];
    source.count(items * uses.length);
    return uses.map(({ part, instance }): Placed => ({ template, instance, part, ...slotsOf(template, instance) }));
  });
  const lastSlots = new Map<number, number>();
  for (const { breakNumber, offsets } of placed) {
    if (offsets.length > 0) lastSlots.set(breakNumber, Math.max(lastSlots.get(breakNumber) ?? 0, ...offsets));
  }
  const breaks = [...lastSlots].sort(([a], [b]) => a - b);
  const breakIndexes = new Map(breaks.map(([number], index) => [number, index]));
  const links = new Links(placed, parts, element.all("Relations", "Relation"), source);
  const channels = placed.map((channel): Channel => {
    const { template, part, breakNumber, offsets } = channel;
    const { attribute, restValue } = template;
    const dmxBreak = breakIndexes.get(breakNumber) ?? 0;
    return { attribute, part, dmxBreak, offsets, restValue, ranges: links.rangesOf(channel) };
  });
  return { name: element.get("Name"), footprints: breaks.map(([, slots]) => slots), parts, channels };
}

function templateOf(element: XmlElement, source: ModeSource): Template {
  const offsets = element.numbers("Offset", element.get("Offset").replace(/^None$/, ""));
  if (offsets.length > MOST_BYTES || !offsets.every(isSlot)) throw element.badValue("Offset");
  const bytes = Math.max(offsets.length, 1);
  const logicals = element.all("LogicalChannel");
  const attribute = logicals[0]?.get("Attribute") ?? "";
  const name = `${element.get("Geometry")}_${attribute}`;
  const functions = logicals.flatMap((logical) => {
    const elements = logical.all("ChannelFunction");
    // Finding where each function ends takes time by the square of their number.
    source.count(Math.floor(elements.length ** 2 / 1000));
    return functionSpans(elements, bytes).map(([each, dmx]) => {
      const own = each.get("Attribute") || logical.get("Attribute");
      // No desk sends a virtual channel. It has applied a virtual dimmer already, so that is full.
      const ranges = offsets.length > 0 || own === "Dimmer" ? rangesOf(each, own, dmx, bytes, source) : [];
      return { element: each, path: `${name}.${logical.get("Attribute")}.${each.get("Name")}`, ranges };
    });
  });
  const initial = functions.find(({ path }) => path === element.get("InitialFunction")) ?? functions[0];
  const withDefault = initial?.element.get("Default") ? initial.element : element;
  const restValue = offsets.length > 0 ? 0 : attribute === "Dimmer" ? 255 : dmxValue(withDefault, "Default", 1);
  return { element, name, attribute, offsets, restValue, functions };
}

/** Each reference around a channel moves it, by its `Break` of the same number, or by its last for `Overwrite`. */
function slotsOf({ element, offsets }: Template, innermost: Instance | undefined) {
  let breakNumber = element.get("DMXBreak") === "Overwrite" ? undefined : element.number("DMXBreak", 1);
  let shift = 0;
  for (let instance = innermost; instance; instance = instance.outer) {
    const breaks = instance.reference.all("Break");
    const found =
      breakNumber === undefined ? breaks.at(-1) : breaks.find((each) => each.number("DMXBreak", 1) === breakNumber);
    if (!found) continue;
    breakNumber = found.number("DMXBreak", 1);
    // An offset is a DMX address, which may be written `universe.slot`.
    const [slot, universe = 1] = found.numbers("DMXOffset", found.get("DMXOffset").replace(".", ",") || "1").reverse();
    if (!Number.isInteger(slot) || slot < 1 || universe < 1) throw found.badValue("DMXOffset");
    shift += (universe - 1) * UNIVERSE_SLOTS + slot - 1;
  }
  return { breakNumber: breakNumber ?? 1, offsets: offsets.map((offset) => offset + shift) };
}

function isSlot(offset: number): boolean {
  return Number.isInteger(offset) && offset >= 1;
}

/** Resolves mode masters and relations, which name a channel, to the copy of it that is nearest to the follower. */
class Links {
  readonly #placed: Placed[];
  readonly #parts: Part[];
  readonly #source: ModeSource;
  readonly #copies = new Map<string, Map<Instance | undefined, number>>();
  readonly #relations = new Map<string, XmlElement[]>();

  constructor(placed: Placed[], parts: Part[], relations: XmlElement[], source: ModeSource) {
    this.#placed = placed;
    this.#parts = parts;
    this.#source = source;
    for (const [index, { template, instance }] of placed.entries()) {
      this.#copies.set(template.name, (this.#copies.get(template.name) ?? new Map()).set(instance, index));
    }
    for (const relation of relations) {
      const follower = relation.get("Follower");
      if (!this.#relations.get(follower)?.push(relation)) this.#relations.set(follower, [relation]);
    }
  }

  rangesOf(follower: Placed): ChannelRange[] {
    return follower.template.functions.flatMap(({ element, path, ranges }) => {
      if (ranges.length === 0) return [];
      const modeMaster = this.#modeMaster(element, follower);
      const stated = this.#relations.get(path) ?? [];
      this.#source.count(stated.length * ranges.length);
      const relations = stated.flatMap((relation) => this.#relation(relation, follower) ?? []);
      return ranges.map((range) => ({
        ...range,
        ...(modeMaster && { modeMaster }),
        ...(relations.length > 0 && { relations }),
      }));
    });
  }

  #modeMaster(element: XmlElement, follower: Placed): ChannelRange["modeMaster"] {
    const channel = this.#find(element.get("ModeMaster"), follower);
    if (channel === undefined) return undefined;
    const bytes = Math.max(this.#placed[channel].offsets.length, 1);
    return { channel, dmx: [dmxValue(element, "ModeFrom", bytes), dmxValue(element, "ModeTo", bytes)] };
  }

  #relation(relation: XmlElement, follower: Placed): NonNullable<ChannelRange["relations"]>[number] | undefined {
    const channel = this.#find(relation.get("Master"), follower);
    if (channel === undefined) return undefined;
    const { offsets, template, part } = this.#placed[channel];
    if (offsets.length === 0) return undefined;
    if (relation.get("Type") === "Override") return { channel, type: "override" };
    // A dimmer that reaches the follower through the geometry must not dim it twice.
    const isApplied =
      template.attribute === "Dimmer" && (this.#holds(part, follower.part) || this.#holds(follower.part, part));
    return isApplied ? undefined : { channel, type: "multiply" };
  }

  /** `link` is a channel's name, or the path of one of its functions. */
  #find(link: string, follower: Placed): number | undefined {
    const copies = this.#copies.get(link) ?? this.#copies.get(link.split(".")[0]);
    if (!copies) return undefined;
    let { instance } = follower;
    while (instance && !copies.has(instance)) instance = instance.outer;
    return copies.get(instance) ?? copies.values().next().value;
  }

  #holds(ancestor: number, descendant: number): boolean {
    let part = descendant;
    while (part > ancestor) part = this.#parts[part].parent;
    return part === ancestor;
  }
}
