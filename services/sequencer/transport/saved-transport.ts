import { z } from "zod";
import { CLOCK_SOURCES } from "#contract/limits/api-enums.ts";
import { TransportMode } from "#proto";

/** The transport's state in the crash-recovery checkpoint. */
export const savedTransport = z.object({
  showId: z.string(),
  mode: z.enum(TransportMode),
  /** Null while stopped. */
  timeS: z.number().nullable(),
  isPlaying: z.boolean().default(false),
  rate: z.number(),
  loop: z.object({ startS: z.number(), endS: z.number() }).nullable(),
  follow: z.enum(CLOCK_SOURCES).nullable(),
  followOffsetS: z.number(),
  overrideAircraft: z.boolean(),
});
export type SavedTransport = z.infer<typeof savedTransport>;
