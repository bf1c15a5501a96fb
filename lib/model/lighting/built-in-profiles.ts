// Fixtures that need no file. docs/reference/rig-files.md lists their channels, which users' desks are patched to.
import type { Beam, Channel, ChannelRange, Effect, Mode, Part, Profile } from "./profile.ts";
import { IDENTITY, type Triple, translation } from "./transform.ts";

type ChannelPlan = Pick<Channel, "attribute" | "part" | "ranges"> & { bytes: number };

const WHITE: Triple = [1, 1, 1];
const [YOKE, HEAD] = [1, 2];

function linear(attribute: string, effect: Effect, physical: [number, number], part = 0, bytes = 1): ChannelPlan {
  return { attribute, part, bytes, ranges: [{ effect, dmx: [0, 256 ** bytes - 1], physical }] };
}

function emitter(letter: string, color: Triple): ChannelPlan {
  const ranges: ChannelRange[] = [{ effect: "emitter", dmx: [0, 255], physical: [0, 1], color }];
  return { attribute: `ColorAdd_${letter}`, part: 0, bytes: 1, ranges };
}

function mode(name: string, parts: Part[], plans: ChannelPlan[]): Mode {
  let slots = 0;
  const channels = plans.map(({ bytes, ...channel }) => {
    return { ...channel, dmxBreak: 0, offsets: Array.from({ length: bytes }, () => ++slots), restValue: 0 };
  });
  return { name, footprints: [slots], parts, channels };
}

function lens(parent: number, belowM: number, beam: Omit<Beam, "color">): Part {
  return { name: "Beam", parent, transform: translation(0, 0, -belowM), beam: { ...beam, color: WHITE } };
}

const DIMMER = linear("Dimmer", "dimmer", [0, 1]);
const RGB = [emitter("R", [1, 0, 0]), emitter("G", [0, 1, 0]), emitter("B", [0, 0, 1])];
const RGBW = [...RGB, emitter("W", WHITE)];
const STROBE: ChannelPlan = {
  attribute: "Shutter1",
  part: 0,
  bytes: 1,
  ranges: [{ effect: "strobe", dmx: [10, 255], physical: [1, 20] }],
};
const MOVING = [
  linear("Pan", "pan", [-270, 270], YOKE, 2),
  linear("Tilt", "tilt", [-135, 135], HEAD, 2),
  DIMMER,
  STROBE,
  linear("Zoom", "zoom", [2, 50]),
];

const PAR_PARTS: Part[] = [
  { name: "Body", parent: -1, transform: IDENTITY, model: { primitive: "cylinder", sizeM: [0.22, 0.22, 0.26] } },
  lens(0, 0.13, { kind: "wash", angleDeg: 25, radiusM: 0.09, lumens: 6000 }),
];
const HEAD_PARTS: Part[] = [
  { name: "Base", parent: -1, transform: IDENTITY, model: { primitive: "base", sizeM: [0.36, 0.28, 0.12] } },
  {
    name: "Yoke",
    parent: 0,
    transform: translation(0, 0, -0.27),
    model: { primitive: "yoke", sizeM: [0.38, 0.12, 0.3] },
  },
  {
    name: "Head",
    parent: YOKE,
    transform: translation(0, 0, -0.1),
    model: { primitive: "head", sizeM: [0.26, 0.26, 0.36] },
  },
  lens(HEAD, 0.18, { kind: "spot", angleDeg: 15, radiusM: 0.07, lumens: 20_000 }),
];

export const PLAIN_PAR: Profile = {
  name: "Plain PAR",
  manufacturer: "",
  isStub: false,
  modes: [
    mode("Dimmer", PAR_PARTS, [DIMMER]),
    mode("RGB", PAR_PARTS, RGB),
    mode("RGBW", PAR_PARTS, RGBW),
    mode("Dimmer RGB", PAR_PARTS, [DIMMER, ...RGB]),
    mode("Dimmer RGBW", PAR_PARTS, [DIMMER, ...RGBW]),
  ],
};

export const PLAIN_MOVING_HEAD: Profile = {
  name: "Plain moving head",
  manufacturer: "",
  isStub: false,
  modes: [mode("RGB", HEAD_PARTS, [...MOVING, ...RGB]), mode("RGBW", HEAD_PARTS, [...MOVING, ...RGBW])],
};

export const BUILT_IN_PROFILES = [PLAIN_PAR, PLAIN_MOVING_HEAD];
