// A fixture type, compiled to plain JSON: references are expanded, names are indexes, and colours are linear sRGB.
import type { Transform, Triple } from "./transform.ts";

export interface Profile {
  /** Unique in a rig. Fixtures name their profile by it. */
  name: string;
  manufacturer: string;
  /** It counts its channels and does not say what they do, so its fixtures' state is unknown. */
  isStub: boolean;
  modes: Mode[];
}

export interface Mode {
  name: string;
  /** How many slots it takes at each of its addresses, which GDTF calls breaks. */
  footprints: number[];
  /** The geometry tree, depth first, so a part's descendants follow it. */
  parts: Part[];
  channels: Channel[];
}

export interface Part {
  name: string;
  /** -1 for the root. */
  parent: number;
  /** At rest, in its parent's frame. A fixture is described hanging. */
  transform: Transform;
  model?: PartModel;
  beam?: Beam;
}

export interface PartModel {
  /** The id of a mesh that is already of the right size, in the part's frame. Without one, draw `primitive`. */
  mesh?: string;
  /** Centred on the part's origin, except that a `base` hangs below it. A cylinder's axis is z. */
  primitive: "box" | "cylinder" | "sphere" | "base" | "yoke" | "head";
  sizeM: Triple;
}

/** It shines along its part's -z. */
export interface Beam {
  /** A spot has a hard edge and a wash a soft one. A glow lights only its own lens. */
  kind: "spot" | "wash" | "rectangle" | "glow";
  /** The full cone. */
  angleDeg: number;
  radiusM: number;
  lumens: number;
  /** Of its lamp, where no emitters are mixed. */
  color: Triple;
}

export interface Channel {
  attribute: string;
  /** It acts on this part and its descendants. */
  part: number;
  /** An index into the mode's `footprints`, and into a fixture's `addresses`. */
  dmxBreak: number;
  /** Its slots from coarse to fine, counted from 1 at the address. A virtual channel has none. */
  offsets: number[];
  /** The value of a virtual channel, from 0 to 255. */
  restValue: number;
  /** Only what is drawn. The first range that holds the value, and whose mode master agrees, applies. */
  ranges: ChannelRange[];
}

/**
 * What a range's physical value is: a share of the light (`dimmer`, `shutter`), hertz (`strobe`, the pulses and
 * `random`), degrees (`pan`, `tilt`, `zoom`), the level of an `emitter`, or how far a `filter` is in the beam.
 * A colour wheel's slot is a filter that is fully in.
 */
export type Effect =
  | "dimmer"
  | "shutter"
  | "strobe"
  | "pulse"
  | "pulseOpen"
  | "pulseClose"
  | "random"
  | "pan"
  | "tilt"
  | "zoom"
  | "emitter"
  | "filter";

export interface ChannelRange {
  effect: Effect;
  /** Both ends are included, and are in the channel's own resolution. */
  dmx: [from: number, to: number];
  /** It may descend. */
  physical: [from: number, to: number];
  /** Of an emitter or a filter. Without one, as for a spinning wheel, the colour is unknown while it is in use. */
  color?: Triple;
  /** It applies only while that channel's value is in this range. */
  modeMaster?: { channel: number; dmx: [from: number, to: number] };
  /** Channels that multiply its physical value by their own level, or replace it while they are above 0. */
  relations?: Array<{ channel: number; type: "multiply" | "override" }>;
}
