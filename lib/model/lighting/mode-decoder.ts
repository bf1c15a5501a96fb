import { PartLight } from "./part-light.ts";
import type { Channel, ChannelRange, Effect, Mode } from "./profile.ts";
import type { DmxAddress } from "./rig.ts";
import type { Levels } from "./rig-state.ts";
import { strobeShare } from "./strobe.ts";

const OPEN = new PartLight();

/** What decoding needs of a fixture. */
export interface Patch {
  addresses: Array<DmxAddress | null>;
  invertPan: boolean;
  invertTilt: boolean;
  /** The decoder's own: the values that it last read for this fixture, `ModeDecoder.valueCount` of them. */
  values: Float64Array;
  /** The decoder's own: whether all was heard then, and nothing strobed. */
  isSteady: boolean;
}

/** What differs from the last decoding of a fixture. `aim` is pan and tilt alone. */
export type Change = "nothing" | "aim" | "light" | "unheard";

const [AIM_CHANGED, LIGHT_CHANGED] = [1, 2];

// The classes below copy a profile's JSON into objects of one shape each, which is several times quicker to read.

class Input {
  readonly offsets: number[];
  readonly dmxBreak: number;
  readonly most: number;
  readonly isPan: boolean;
  readonly isTilt: boolean;
  ranges: Range[] = [];
  /** The breaks that it is read from, with those of its mode masters and relations. */
  breaks: Break[] = [];
  /** What a new value changes. */
  changes = LIGHT_CHANGED;
  readonly index: number;
  value: number;

  constructor({ offsets, dmxBreak, restValue, ranges }: Channel, index: number) {
    this.index = index;
    this.offsets = offsets;
    this.dmxBreak = dmxBreak;
    this.most = 256 ** Math.max(offsets.length, 1) - 1;
    this.isPan = ranges.some(({ effect }) => effect === "pan");
    this.isTilt = ranges.some(({ effect }) => effect === "tilt");
    this.value = restValue;
  }
}

class Range {
  readonly effect: Effect;
  readonly from: number;
  readonly to: number;
  readonly physicalFrom: number;
  readonly physicalSpan: number;
  readonly color: Float64Array | undefined;
  readonly master: { input: Input; from: number; to: number } | undefined;
  readonly relations: Array<{ input: Input; isOverride: boolean }> | undefined;

  constructor({ effect, dmx, physical, color, modeMaster, relations }: ChannelRange, inputs: Input[]) {
    this.effect = effect;
    this.from = dmx[0];
    this.to = dmx[1];
    this.physicalFrom = physical[0];
    this.physicalSpan = physical[1] - physical[0];
    this.color = color && Float64Array.from(color);
    this.master = modeMaster && { input: inputs[modeMaster.channel], from: modeMaster.dmx[0], to: modeMaster.dmx[1] };
    this.relations = relations?.map(({ channel, type }) => ({
      input: inputs[channel],
      isOverride: type === "override",
    }));
  }
}

/** The channels that matter at one address, with the last slot that they read. */
interface Break {
  index: number;
  inputs: Input[];
  lastOffset: number;
  isHeard: boolean;
}

const isAim = ({ effect }: Range): boolean => effect === "pan" || effect === "tilt";
const isHeard = (dmxBreak: Break): boolean => dmxBreak.isHeard;

interface DecodedPart {
  /** A part with no channels shares its parent's. */
  light: PartLight;
  parentLight: PartLight;
  inputs: Input[];
  /** Those of them that can pan or tilt it. */
  aimInputs: Input[];
  /** Whether it turns about its own z, and its own x. */
  pans: boolean;
  tilts: boolean;
}

/** Turns one fixture's slots into the light of each of its parts. */
export class ModeDecoder {
  readonly parts: DecodedPart[] = [];
  readonly valueCount: number;
  readonly #breaks: Break[];

  constructor({ parts, channels, footprints }: Mode) {
    const inputs = channels.map((channel, index) => new Input(channel, index));
    this.valueCount = inputs.length;
    const ofParts = parts.map((): Input[] => []);
    for (const [index, input] of inputs.entries()) {
      input.ranges = channels[index].ranges.map((range) => new Range(range, inputs));
      if (input.ranges.length > 0) ofParts[channels[index].part].push(input);
    }
    const lightSources = new Set(inputs.filter(({ ranges }) => !ranges.every(isAim)).flatMap(sourcesOf));
    for (const input of inputs) if (!lightSources.has(input)) input.changes = AIM_CHANGED;
    const slotted = [...new Set(inputs.flatMap(sourcesOf))].filter(({ offsets }) => offsets.length > 0);
    this.#breaks = footprints.flatMap((_, index) => {
      const own = slotted.filter(({ dmxBreak }) => dmxBreak === index);
      const lastOffset = own.reduce((last, { offsets }) => Math.max(last, ...offsets), 0);
      return own.length > 0 ? { index, inputs: own, lastOffset, isHeard: false } : [];
    });
    for (const input of inputs) {
      const used = sourcesOf(input).filter(({ offsets }) => offsets.length > 0);
      input.breaks = this.#breaks.filter(({ index }) => used.some(({ dmxBreak }) => dmxBreak === index));
    }
    for (const [index, { parent }] of parts.entries()) {
      const own = ofParts[index];
      const has = (effect: Effect) =>
        own.some(({ offsets, ranges }) => offsets.length > 0 && ranges.some((range) => range.effect === effect));
      const parentLight = parent < 0 ? OPEN : this.parts[parent].light;
      const light = own.length > 0 || parent < 0 ? new PartLight() : parentLight;
      light.isDimmed = parentLight.isDimmed || has("dimmer");
      light.isMixed = parentLight.isMixed || has("emitter");
      const aimInputs = own.filter(({ ranges }) => ranges.some(isAim));
      this.parts.push({ light, parentLight, inputs: own, aimInputs, pans: has("pan"), tilts: has("tilt") });
    }
  }

  /** Of the parts' lights, it sets only what has changed: all, their pan and tilt, or nothing. */
  decode(patch: Patch, levels: Levels, timeS: number | null, seed: number): Change {
    let heard = 0;
    let changes = patch.isSteady ? 0 : LIGHT_CHANGED;
    for (const dmxBreak of this.#breaks) {
      const at = patch.addresses[dmxBreak.index];
      const slots = at && levels.get(at.universe);
      dmxBreak.isHeard = !!slots && at.address + dmxBreak.lastOffset - 1 <= slots.length;
      if (!slots || !dmxBreak.isHeard) continue;
      changes |= read(dmxBreak.inputs, slots, at.address, patch);
      heard++;
    }
    const isWhole = heard === this.#breaks.length;
    patch.isSteady = isWhole;
    if (heard === 0) return "unheard";
    if (isWhole && changes === 0) return "nothing";
    const isAimOnly = isWhole && changes === AIM_CHANGED;
    for (const { light, parentLight, inputs, aimInputs } of this.parts) {
      if (inputs.length === 0) continue;
      light.inherit(parentLight);
      for (const input of isAimOnly ? aimInputs : inputs) {
        if (!isWhole && !input.breaks.every(isHeard)) light.isHeard = false;
        else if (apply(input, light, timeS, seed)) patch.isSteady = false;
      }
    }
    return isAimOnly ? "aim" : "light";
  }
}

/** The channels whose values decide what this one does, itself included. None, if it does nothing that is drawn. */
function sourcesOf(input: Input): Input[] {
  return input.ranges.flatMap(({ master, relations = [] }) => [
    input,
    master?.input ?? input,
    ...relations.map((relation) => relation.input),
  ]);
}

/** Returns the `changes` of those whose values are new. */
function read(inputs: Input[], slots: ArrayLike<number>, address: number, patch: Patch): number {
  const { invertPan, invertTilt, values } = patch;
  // Addresses and offsets both count from 1.
  const base = address - 2;
  let changes = 0;
  for (const input of inputs) {
    const { offsets } = input;
    let value = slots[base + offsets[0]];
    for (let byte = 1; byte < offsets.length; byte++) value = value * 256 + slots[base + offsets[byte]];
    input.value = (invertPan && input.isPan) || (invertTilt && input.isTilt) ? input.most - value : value;
    if (value === values[input.index]) continue;
    values[input.index] = value;
    changes |= input.changes;
  }
  return changes;
}

function activeRange({ value, ranges }: Input): Range | undefined {
  for (let index = 0; index < ranges.length; index++) {
    const range = ranges[index];
    if (value > range.to || value < range.from) continue;
    const { master } = range;
    if (!master || (master.input.value >= master.from && master.input.value <= master.to)) return range;
  }
  return undefined;
}

/** Returns whether the result depends on the time. */
function apply(input: Input, light: PartLight, timeS: number | null, seed: number): boolean {
  const range = activeRange(input);
  if (!range) return false;
  const { effect, color, relations, from, to, physicalFrom, physicalSpan } = range;
  let physical = physicalFrom + (physicalSpan * (input.value - from)) / (to - from || 1);
  if (relations) {
    for (const { input: master, isOverride } of relations) {
      const level = master.value / master.most;
      if (!isOverride) physical *= level;
      else if (level > 0) physical = physicalFrom + physicalSpan * level;
    }
  }
  if (color && effect === "emitter") {
    light.emittedR += color[0] * physical;
    light.emittedG += color[1] * physical;
    light.emittedB += color[2] * physical;
  } else if (color) {
    light.passedR *= 1 - (1 - color[0]) * physical;
    light.passedG *= 1 - (1 - color[1]) * physical;
    light.passedB *= 1 - (1 - color[2]) * physical;
  } else if (effect === "dimmer" || effect === "shutter") light.share *= physical;
  else if (effect === "pan") light.panDeg = physical;
  else if (effect === "tilt") light.tiltDeg = physical;
  else if (effect === "zoom") light.zoomDeg = physical;
  else if (effect === "filter" || effect === "emitter") light.isColorKnown &&= physical === 0;
  else {
    if (timeS !== null) light.share *= strobeShare(effect, physical, timeS, seed);
    return true;
  }
  return false;
}
