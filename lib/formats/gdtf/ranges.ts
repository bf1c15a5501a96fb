import type { ChannelRange, Effect } from "#model/lighting/profile.ts";
import type { Triple } from "#model/lighting/transform.ts";
import { atFullLevel, colorOf } from "./colors.ts";
import type { XmlElement } from "./xml-tree.ts";

type Span = [from: number, to: number];

/** The first match holds. `Dimmer1`, `Dimmer2` and so on are what a stub calls any channel, so they are no dimmers. */
const EFFECTS: Array<[attribute: RegExp, effect: Effect]> = [
  [/^Dimmer$/, "dimmer"],
  [/^Shutter\d*$/, "shutter"],
  [/^Shutter\d*StrobeRandom/, "random"],
  [/^Shutter\d*StrobePulseOpen$/, "pulseOpen"],
  [/^Shutter\d*StrobePulseClose$/, "pulseClose"],
  [/^Shutter\d*StrobePulse$/, "pulse"],
  [/^(Shutter\d*Strobe(Effect)?|StrobeFrequency)$/, "strobe"],
  [/^Pan$/, "pan"],
  [/^Tilt$/, "tilt"],
  [/^Zoom$/, "zoom"],
  [/^Color(Add|RGB)_/, "emitter"],
  [/^ColorSub_/, "filter"],
];
const WHEEL = /^Color(Macro)?\d+$/;
const MOVING_WHEEL = /^Color\d+Wheel(Spin|Random|Audio)$/;
/** By the end of an attribute's name. */
const COLORS = new Map<string, Triple>([
  ["R", [1, 0, 0]],
  ["G", [0, 1, 0]],
  ["B", [0, 0, 1]],
  ["C", [0, 1, 1]],
  ["M", [1, 0, 1]],
  ["Y", [1, 1, 0]],
  ["W", [1, 1, 1]],
  ["WW", [1, 0.6, 0.27]],
  ["CW", [0.85, 0.92, 1]],
  ["RY", [1, 0.45, 0]],
  ["GY", [0.55, 1, 0]],
  ["GC", [0, 1, 0.5]],
  ["BC", [0, 0.5, 1]],
  ["BM", [0.5, 0, 1]],
  ["RM", [1, 0, 0.5]],
  ["UV", [0.1, 0, 0.4]],
]);

/** A fixture type's elements that say what colour something is, by name. */
export interface ColorSource {
  attributes: Map<string, XmlElement>;
  emitters: Map<string, XmlElement>;
  filters: Map<string, XmlElement>;
  wheels: Map<string, XmlElement>;
}

/** `value/bytes` in a channel of so many bytes. It widens by repeating its bytes, or with an `s` by shifting. */
export function dmxValue(element: XmlElement, name: string, bytes: number): number {
  const text = element.get(name);
  if (text === "" || text === "None") return 0;
  const match = /^(\d+)(?:\/([1-4])(s?))?$/.exec(text);
  if (!match) throw element.badValue(name);
  const given = Number(match[2] ?? bytes);
  const value = Math.min(Number(match[1]), 256 ** given - 1);
  const repeats = match[3] ? 1 : Math.ceil(bytes / given);
  let wide = 0;
  for (let copy = 1; copy <= repeats; copy++) wide += value * 256 ** (bytes - copy * given);
  return Math.floor(wide);
}

/** Each of a logical channel's functions, with the values that it covers. */
export function functionSpans(functions: XmlElement[], bytes: number): Array<[XmlElement, Span]> {
  const all = functions.map((element) => ({
    element,
    from: dmxValue(element, "DMXFrom", bytes),
    master: element.get("ModeMaster"),
    condition: `${element.get("ModeFrom")} ${element.get("ModeTo")}`,
  }));
  return all.map(({ element, from, master, condition }, index) => {
    // Functions under other values of the same mode master are alternatives, and overlap this one.
    const next = all.find(
      (other, at) =>
        at > index && other.from > from && (!master || other.master !== master || other.condition === condition),
    );
    return [element, [from, (next?.from ?? 256 ** bytes) - 1]];
  });
}

/** What a channel function does to the picture. Nothing, if it is not drawn. */
export function rangesOf(
  element: XmlElement,
  attribute: string,
  dmx: Span,
  bytes: number,
  source: ColorSource,
): ChannelRange[] {
  if (MOVING_WHEEL.test(attribute)) return [{ effect: "filter", dmx, physical: [1, 1] }];
  if (WHEEL.test(attribute)) {
    const slots = source.wheels.get(element.get("Wheel"))?.all("Slot") ?? [];
    return setSpans(element, dmx, bytes).flatMap(([set, span]): ChannelRange[] => {
      const slot = slots[set.number("WheelSlotIndex", 0) - 1];
      return slot ? [{ effect: "filter", dmx: span, physical: [1, 1], color: slotColor(slot, source) }] : [];
    });
  }
  const effect = EFFECTS.find(([pattern]) => pattern.test(attribute))?.[1];
  if (!effect) return [];
  const [from, to] = [element.number("PhysicalFrom", 0), element.number("PhysicalTo", 1)];
  const largest = Math.max(Math.abs(from), Math.abs(to));
  const isShare = ["dimmer", "shutter", "emitter", "filter"].includes(effect);
  // Some makers give a share in per cent.
  const scaled = (value: number) => (isShare ? Math.min(Math.max(value / Math.max(largest, 1), 0), 1) : value);
  const along = (value: number) => from + ((to - from) * (value - dmx[0])) / (dmx[1] - dmx[0] || 1);

  const sets = setSpans(element, dmx, bytes);
  const isSplit = sets.some(([set]) => effect === "shutter" || set.get("PhysicalFrom") || set.get("PhysicalTo"));
  const unsplit: Span = [dmx[0], isSplit ? sets[0][1][0] - 1 : dmx[1]];
  const pieces = [[element, unsplit] as const, ...(isSplit ? sets : [])].filter(([, span]) => span[0] <= span[1]);
  const color = effect === "emitter" || effect === "filter" ? mixColor(element, attribute, source) : undefined;
  const ranges = pieces.map(([piece, span]): ChannelRange => {
    const end = (name: string, at: number) => scaled(piece === element ? along(at) : piece.number(name, along(at)));
    const physical: Span = [end("PhysicalFrom", span[0]), end("PhysicalTo", span[1])];
    return {
      effect,
      dmx: span,
      physical: effect === "shutter" ? shutterState(piece, physical) : physical,
      ...(color && { color }),
    };
  });
  // An angle that is left at GDTF's default of 0 to 1 is not given.
  const isAngle = ["pan", "tilt", "zoom"].includes(effect);
  return isAngle && ranges.every(({ physical }) => physical.every((degrees) => degrees >= 0 && degrees <= 1))
    ? []
    : ranges;
}

function setSpans(element: XmlElement, [first, last]: Span, bytes: number): Array<[XmlElement, Span]> {
  const sets = element
    .all("ChannelSet")
    .map((set) => ({ set, from: Math.max(dmxValue(set, "DMXFrom", bytes), first) }));
  return sets
    .filter(({ from }) => from <= last)
    .sort((a, b) => a.from - b.from)
    .map(({ set, from }, index, sorted) => [set, [from, (sorted[index + 1]?.from ?? last + 1) - 1]]);
}

/** A shutter is open or closed. Where the numbers run from one to the other, only the name says which. */
function shutterState(element: XmlElement, physical: Span): Span {
  const name = element.get("Name");
  const [isOpen, isClosed] = [/open/i.test(name), /close|blackout/i.test(name)];
  return physical[0] === physical[1] || isOpen === isClosed ? physical : [Number(isOpen), Number(isOpen)];
}

function mixColor(element: XmlElement, attribute: string, { emitters, attributes }: ColorSource): Triple | undefined {
  const ending = attribute.slice(attribute.indexOf("_") + 1);
  const usual = COLORS.get(attribute.startsWith("ColorRGB") ? ending[0] : ending);
  if (attribute.startsWith("ColorSub")) {
    // `ColorSub_C` is a cyan filter, but `ColorSub_R` takes red away.
    return usual && /^[RGB]$/.test(ending) ? [1 - usual[0], 1 - usual[1], 1 - usual[2]] : usual;
  }
  const [linked, declared] = [emitters.get(element.get("Emitter")), attributes.get(attribute)];
  const stated = [linked, declared].map((owner) => atFullLevel(owner && colorOf(owner)));
  // White is what an editor writes where nobody chose a colour.
  return stated.find((color) => color && !isWhite(color)) ?? usual ?? stated.find(Boolean);
}

function slotColor(slot: XmlElement, { filters }: ColorSource): Triple {
  const [own, filter] = [colorOf(slot), filters.get(slot.get("Filter"))];
  return (own && !isWhite(own) ? own : filter && colorOf(filter)) ?? [1, 1, 1];
}

function isWhite(color: Triple): boolean {
  return color.every((level) => level > 0.99);
}
