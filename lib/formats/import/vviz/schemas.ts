// The parts of a VVIZ document that are read. Writers put null for what they leave out.
import { z } from "zod";
import { SHOW_LIMITS } from "#contract/limits/show-limits.ts";
import { LED_MAX } from "#model/curves/segment.ts";

const number = z.number({ error: "Give a number" });
const notNegative = number.min(0, "Give a number of at least 0");
const rateHz = number.positive("Give a rate above 0");
const channel = notNegative.max(LED_MAX, `Give a number from 0 to ${LED_MAX}`);
const object = <Shape extends z.ZodRawShape>(shape: Shape) => z.object(shape, { error: "Give an object" });
const list = <Item extends z.ZodType>(item: Item) => z.array(item, { error: "Give a list" });

/** What must be known before a drone can be read. */
export const timing = object({
  defaultPositionRate: rateHz.nullish(),
  defaultColorRate: rateHz.nullish(),
  timeOffsetSecs: number.nullish(),
});
export type Timing = z.infer<typeof timing>;

export const settings = timing.extend({
  version: z.unknown().optional(),
  generator: z.unknown().optional(),
  performanceName: z.string({ error: "Give a text" }).nullish(),
  coordinateFrame: z.string().regex(/^ogl$/i, 'Only "ogl" is defined. Export the show in that frame').nullish(),
  globalReferenceFrame: object({ lat: number, lon: number, alt: number.nullish() }).nullish(),
  eventTags: list(object({ time: number, tagType: z.unknown().optional(), tagID: z.unknown().optional() }))
    .max(SHOW_LIMITS.cues, `Give at most ${SHOW_LIMITS.cues}`)
    .nullish(),
});
export type Settings = z.infer<typeof settings>;

const action = object({ r: channel, g: channel, b: channel, w: channel.nullish(), frames: notNegative.nullish() });
export type Action = z.infer<typeof action>;

/** Pyro's members are checked later, so that a bad one costs only its own effect. */
const unchecked = z.unknown().optional();
const payload = object({
  type: z.string({ error: 'Give "Light" or "Pyro"' }).normalize("NFKC").trim(),
  payloadActions: list(action).nullish(),
  ...{ eventTime: unchecked, vdl: unchecked, pan: unchecked, tilt: unchecked },
  /** What our own export adds, since VVIZ has no place for it. */
  swarmstage: object({ delayS: number, durationS: unchecked, prefireS: unchecked, channel: unchecked })
    .optional()
    .catch(undefined),
});
export type Payload = z.infer<typeof payload>;

export const performance = object({
  id: z.int().optional().catch(undefined),
  agentDescription: object({
    airframe: z.string().catch(""),
    homeX: number,
    homeY: number,
    homeZ: number,
    homeH: number.nullish(),
    agentTraversal: list(
      object({ dx: number, dy: number, dz: number, dh: number.nullish(), dt: notNegative.nullish() }),
    ),
  }),
  payloadDescription: list(payload).nullish(),
});
export type Performance = z.infer<typeof performance>;
