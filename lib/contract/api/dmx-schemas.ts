// The JSON of `/dmx`.

import { z } from "zod";
import { DMX_DROP_REASONS, DMX_PROTOCOLS, DMX_SOURCE_STATES } from "../limits/dmx-limits.ts";

/** The bus leaves out what is null. */
const orNull = <Type extends z.ZodType>(type: Type) => type.nullable().default(null);

const dmxSource = z.object({
  protocol: z.enum(DMX_PROTOCOLS),
  address: z.string(),
  name: orNull(z.string()).describe("Only sACN has one"),
  priority: orNull(z.int()).describe("Only sACN has one. Art-Net counts as 100"),
  hasSlotPriorities: z.boolean(),
  state: z.enum(DMX_SOURCE_STATES),
  rateHz: z.number().describe("Frames of levels a second"),
  ageMs: z.number().describe("Since its last levels"),
});
export type DmxSource = z.infer<typeof dmxSource>;

const dmxUniverse = z.object({
  universe: z.int().describe("From 1, as sACN and the rig count"),
  artnetUniverse: orNull(z.int()).describe("From 0, as Art-Net counts; null if it cannot reach this one"),
  isHeard: z.boolean().describe("A desk drives it now"),
  isInRig: z.boolean(),
  sources: z.array(dmxSource),
});
export type DmxUniverse = z.infer<typeof dmxUniverse>;

export const dmxInput = z.object({
  ingest: z.string(),
  artnetPort: orNull(z.int()).describe("Null unless it is open"),
  sacnPort: orNull(z.int()),
  packets: z.number().describe("Since DMX was turned on, the dropped ones too"),
  dropped: z.partialRecord(z.enum(DMX_DROP_REASONS), z.number()),
  universes: z.array(dmxUniverse),
});
export type DmxInput = z.infer<typeof dmxInput>;
