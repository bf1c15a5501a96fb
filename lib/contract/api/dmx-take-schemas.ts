import { z } from "zod";
import { DMX_TAKE_LIMITS } from "../limits/dmx-take-limits.ts";
import { SHOW_LIMITS } from "../limits/show-limits.ts";
import { codedMessage } from "./message-schemas.ts";
import { rigFileId, venueRig } from "./venue-schemas.ts";

/** What a take's file holds. With no spans, there is no file. */
export const dmxTake = z.object({
  spans: z.array(z.object({ fromS: z.number(), toS: z.number() })).describe("When it has levels, in show time"),
  universes: z.array(z.int()),
  sizeBytes: z.int(),
});
export type DmxTake = z.infer<typeof dmxTake>;

export const showDmxTake = z.object({
  revision: z.int(),
  take: dmxTake.nullable(),
  capture: z
    .object({
      universes: z.array(z.int()).describe("Those that a desk sends now"),
      sizeBytes: z.int(),
      failure: codedMessage.nullable().describe("Why it has ended and is not saved yet"),
    })
    .nullable(),
});
export type ShowDmxTake = z.infer<typeof showDmxTake>;

export const dmxTakeSource = z.strictObject({ recordingId: z.string() });

const timeS = z.coerce
  .number()
  .min(0)
  .max(SHOW_LIMITS.durationS * 2);
export const dmxMomentQuery = z.object({ timeS });
export const dmxBlocksQuery = z.object({
  fromS: timeS,
  durationS: z.coerce.number().min(0).max(DMX_TAKE_LIMITS.requestS),
});

export const dmxMoment = z.object({
  universes: z.array(z.object({ universe: z.int(), levels: z.array(z.int()) })),
});
export type DmxMoment = z.infer<typeof dmxMoment>;

export const recordedRigs = z.object({ rigs: z.array(z.object({ fromS: z.number(), rig: venueRig.nullable() })) });
export type RecordedRigs = z.infer<typeof recordedRigs>["rigs"];
export const recordedRigParams = { fileId: rigFileId };

/** From the sequencer to control: what the loaded show has for the rig at the playhead. */
export type PlayedDmx = DmxMoment &
  ({ source: "dmxTake" } | { source: "recording"; showId: string; rigId: string | null } | { source: null });
